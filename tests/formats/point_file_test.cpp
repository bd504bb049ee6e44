#include "formats/point_file.h"

#include "support/geometry_files.h"
#include "support/solving.h"

namespace yeescope::test {
namespace {

class PointFiles : public InFolder {
 protected:
  std::vector<Vec3> read(const std::string& text) {
    return read_points(write_file(folder() / "mur é.csv", text));
  }
};

TEST_F(PointFiles, ReadAlikeHoweverTheyAreSaved) {
  for (const char* text :
       {"0.5,1,-2\n3,4,5", "\xEF\xBB\xBF# a wall\r\nx;y;z\r\n0,5;1;-2\r\n3;4;5\r\n",
        "x [\xB5m]\ty\tz\r0.5\t1\t-2\r3\t4\t5\r", " 5e-1  1 -2\n\n 3 4 5\n"}) {
    EXPECT_THAT(read(text), testing::ElementsAre(Vec3{0.5, 1, -2}, Vec3{3, 4, 5})) << text;
  }
}

TEST_F(PointFiles, RefusalsNameTheLineAndTheCause) {
  EXPECT_THAT(refusal([&] { read("x,y,z\n1,2\n"); }), HasSubstr(":2: expected 3 values, found 2"));
  EXPECT_THAT(refusal([&] { read("1,−2,3\n"); }), HasSubstr(R"(:1: "−2" is not a number)"));
  EXPECT_THAT(refusal([&] { read(std::string("1\0,\0", 4)); }), HasSubstr("UTF-16"));
}

}  // namespace
}  // namespace yeescope::test
