#include <fmt/format.h>

#include <fstream>
#include <random>

#include "formats/nk_data.h"
#include "scene/material_library.h"
#include "support/solving.h"

namespace yeescope::test {
namespace {

NkData nk_page(const std::string& entries) { return parse_nk_yaml("DATA:\n" + entries, "page"); }

NkData nk_table(const std::string& text, const std::optional<std::string>& unit = {}) {
  return parse_nk_table(text, "table", unit);
}

std::string formula_entry(int formula, const char* coefficients) {
  return fmt::format("  - type: formula {}\n    wavelength_range: 0.3 3\n    coefficients: {}\n",
                     formula, coefficients);
}

// Each is worked by hand at 2 µm.
TEST(NkYaml, EveryFormulaGivesItsIndex) {
  const auto index = [](int formula, const char* coefficients) {
    return nk_page(formula_entry(formula, coefficients)).index_at(2).real();
  };
  EXPECT_DOUBLE_EQ(index(1, "0.5 3 1 -1 4"), std::sqrt(1.5 + 4 + 1.0 / 3));
  EXPECT_DOUBLE_EQ(index(2, "0.5 3 2 1 8"), std::sqrt(1.5 + 6 - 1));
  EXPECT_DOUBLE_EQ(index(3, "2 0.5 2 8 -2"), std::sqrt(2 + 2 + 2));
  EXPECT_DOUBLE_EQ(index(4, "2 3 2 9 0.5 1 0 2 1 0.25 3"), std::sqrt(2 + 12 + 0.5 + 2));
  EXPECT_DOUBLE_EQ(index(4, "2 0 0 2 2 0 0 0 0"), std::sqrt(2));
  EXPECT_DOUBLE_EQ(index(5, "1.5 0.4 -2 1.6 -4"), 1.7);
  EXPECT_DOUBLE_EQ(index(6, "0.01 0.5 10.25"), 1.06);
  EXPECT_NEAR(index(7, "3 0.3972 0.15776784 0.01 0.001 0.0001"), 3.1724, 1e-12);
  EXPECT_DOUBLE_EQ(index(8, "0.2 0.1 2 0.025"), 2);
  EXPECT_DOUBLE_EQ(index(9, "2 3 1 4 1 3"), 2);
}

TEST(NkYaml, AFormulaAndATableOfKHoldWhereBothDo) {
  const NkData data = nk_page(formula_entry(5, "1.5") +
                              "  - type: tabulated k\n    data: |\n      4 0.3\n      1 0\n");
  EXPECT_EQ(data.shortest(), 1);
  EXPECT_EQ(data.longest(), 3);
  EXPECT_NEAR(abs(data.index_at(2) - Complex(1.5, 0.1)), 0, 1e-15);
}

TEST(NkYaml, RowsOfOneWavelengthAreAveragedAndTheCitationIsPlain) {
  const NkData data = parse_nk_yaml(
      "REFERENCES: |\n  1) A. Name.\n  <a href=\"x y\"><i>Opt.</i> <b>4</b></a><br>\n  2) Other\n"
      "DATA:\n  - type: tabulated n\n    data: |\n      1 1.4\n      2 2\n      1 1.6\n",
      "page");
  EXPECT_DOUBLE_EQ(data.index_at(1).real(), 1.5);
  EXPECT_EQ(data.reference, "A. Name. Opt. 4");
}

TEST(NkYaml, DamageIsRefusedByLineAndCause) {
  const std::string table = "  - type: tabulated nk\n    data: |\n      0.5 1.5 0.1\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {table + "      0.6 1.5", "line 5: a row needs 3 numbers, but this has 2"},
      {table + "      0.6 1.x 0\n", "line 5: \"1.x\" is not a number"},
      {table + "      0.6 nan 0\n", "line 5: \"nan\" is not a number"},
      {table + "      0 1 0\n", "line 5: a wavelength must be above zero"},
      {table, "at least two wavelengths"},
      {table + table, "line 5: an earlier entry"},
      {"  - type: tabulated nk\n", "line 2: this entry of DATA has no \"data\""},
      {"  - type: tabulated n2\n", "nonlinear index"},
      {"  - type: formula 10\n", "formula 1 to 9"},
      {"  - type: tabulated k\n    data: |\n      1 0\n      2 0\n", "no refractive index"},
      {formula_entry(1, "0 0.69 0.068 0.4"), "line 4: 4 coefficients"},
      {formula_entry(3, "-1"), "no real index"},
      {"", "no DATA list"},
      {"  - [", "not valid YAML"},
      {"  - " + std::string(100'000, '['), "not valid YAML"}};
  for (const auto& [entries, cause] : cases) {
    EXPECT_THAT(refusal([&] { nk_page(entries); }), AllOf(StartsWith("page: "), HasSubstr(cause)));
  }
}

TEST(NkTables, ReadAlikeHoweverTheyAreSaved) {
  for (const char* text : {
           "wl,n\n0.5,1.5\n1.0,2.5\n\nwl,k\n0.5,0.1\n0.75,0.2\n1.0,0.3\n",
           "\"Wavelength, µm\",\"n\",\"k\"\r\n\"0.5\",\"1.5\",\"0.1\"\r\n\"1\",\"2.5\",\"0.3\"\r\n",
           "Gold, sample 3;;\n;;\nWavelength [\xB5m];n;k;\n0,5;1,5;0,1;\n;;\n1;2,5;0,3;\n",
           "Wavelength(m)\tn\tk\n# was: wavelength um\n5e-07\t1.5\t.1\n1E-06\t2.5\t.3",
           "# wavelength_nm n k\n  1000  2.5  0.3\n # a remark\n  500  1.5  0.1\n",
           "Wavelength (nm) n k\r500 1.5 0.1\r1000 2.5 0.3\r",
           ",Extinction coefficient,Refractive index,λ (Å)\n0,0.1,1.5,5000\n1,0.3,2.5,10000\n",
           "wavelength,n,k,note\nnm,,,\n500,1.5,0.1,a\n750,2,,b\n1000,2.5,0.3\n",
           "# 25 nm of gold, wavelength in um\n0.5 1.5 0.1\n1 2.5 0.3\n",
           "Wavelength in a vacuum (nm),T (K),n',n''\n500,300,1.5,0.1\n1000,300,2.5,0.3\n",
           "lambda (A),n,k\n5000,1.5,0.1\n10000,2.5,0.3\n",
           "lambda (\u212B),n,k\n5000,1.5,0.1\n10000,2.5,0.3\n",
           "lambda (\xC5),n,k\n5000,1.5,0.1\n10000,2.5,0.3\n",
           "wl,ε',ε'',n,k\n0.5,2.24,0.3,1.5,0.1\n1,6.16,1.5,2.5,0.3\n",
           "wl,n,wl,k\n0.5,1.5,0.25,0\n1,2.5,1,0.3\n",
           "Energy (eV),n,k\n1.239841984332,2.5,0.3\n2.479683968664,1.5,0.1\n",
           "wavenumber (cm-1),n,k\n10000,2.5,0.3\n20000,1.5,0.1\n",
       }) {
    SCOPED_TRACE(text);
    const NkData data = nk_table(text);
    EXPECT_NEAR(data.shortest(), 0.5, 1e-9);
    EXPECT_NEAR(data.longest(), 1, 1e-9);
    EXPECT_NEAR(abs(data.index_at(0.625) - Complex(1.75, 0.15)), 0, 1e-9);
    EXPECT_TRUE(data.notes.empty());
  }
}

TEST(NkTables, WhatIsAssumedIsSaid) {
  const std::string bare = "500 1.5 -0.1\n1000 2.5 -0.3\n";
  const NkData guessed = nk_table(bare);
  EXPECT_EQ(guessed.index_at(1), Complex(2.5, 0.3));
  EXPECT_THAT(guessed.notes, testing::ElementsAre(HasSubstr("in nm"), HasSubstr("n - ik")));
  EXPECT_EQ(nk_table(bare, "um").longest(), 1000);
  for (const std::string prose : {"# A gold film\n", "# 2 mm thick, by wavelength in a vacuum\n"}) {
    EXPECT_EQ(nk_table(prose + bare).notes, guessed.notes) << prose;
  }
  EXPECT_THAT(nk_table("wl,n_o,n_e,k\n1,2,3,0\n2,2,3,0\n").notes,
              testing::ElementsAre(R"(the column "n_o" is read, and not "n_e")"));
  EXPECT_THAT(nk_table("wl,n,alpha\n1,2,3\n2,2,3\n").notes,
              testing::ElementsAre(HasSubstr("no loss")));
}

TEST(NkTables, DamageIsRefusedByLineAndCause) {
  const std::string start = "wl,n,k\n0.5,1.5,0.1\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {start + "0.6,1.5", "line 3: this row has 2 columns, not 3"},
      {start + "0,6,1,5,0,1\n", "line 3: this row has 6 columns"},
      {start + "0.6,#N/A,0\n", "line 3: \"#N/A\" is not a number"},
      {start + "#REF!,1.5,0\n", "line 3: \"#REF!\" is not a number"},
      {start + "0.6,1.5,0\nwl,", "line 4: this is neither"},
      {start + "x,y,z\n0.7,1,0\n", "line 3: this is neither"},
      {"wl,n,k\n0.5,x,y\n0.6,1,0\n0.7,1,0\n", "line 2: "},
      {"wl;n\n1,200;1.5\n", "another decimal mark"},
      {"wl,eps1,eps2\n1,2,3\n2,3,4\n", "line 1: this is neither"},
      {"frequency,n\n1,2\n2,3\n", "needs a unit"},
      {"frequency (1/um),n\n1,2\n2,3\n", "needs a unit"},
      {"1 2 3 4\n2 3 4 5\n", "without a header"},
      {"1 1.5\n2 1.5\n1 0\n2 0\n", "come twice"},
      {"wl,n\n1,2\n2,2\nwl,k\n3,0\n4,0\n", "in common"},
      {"wl,n,k\n", "no rows"}};
  for (const auto& [text, cause] : cases) {
    EXPECT_THAT(refusal([&] { nk_table(text); }), AllOf(StartsWith("table: "), HasSubstr(cause)));
  }
}

TEST(NkReaders, ReadOrRefuseWhateverIsCutOrChanged) {
  std::mt19937 random(1);
  const std::string page(library_file("Au_Johnson.yml").substr(0, 480));
  const std::string table = "Wavelength (nm);n;k\n500;1,5;0,1\n600;\"1,6\";0\n\nwl,k\n1,0\n2,0\n";
  int read = 0;
  for (int trial = 0; trial < 600; ++trial) {
    std::string text = trial % 2 == 0 ? page : table;
    text[random() % text.size()] = static_cast<char>(random());
    text.resize(text.size() - random() % (text.size() / 2));
    refusal([&] {
      const NkData data = trial % 2 == 0 ? parse_nk_yaml(text, "page") : nk_table(text);
      EXPECT_TRUE(std::isfinite(abs(data.index_at(data.shortest()))));
      ++read;
    });
  }
  EXPECT_THAT(read, AllOf(testing::Gt(30), testing::Lt(570)));
}

using NkFiles = InFolder;

TEST_F(NkFiles, MayStartWithAByteOrderMarkAndHaveALimit) {
  const std::string file = folder() / "glass.CSV";
  std::ofstream(file) << "\xEF\xBB\xBF" << "0.5,1.5\n1,1.4\n";
  EXPECT_EQ(read_nk_file(file).shortest(), 0.5);
  std::filesystem::resize_file(file, kMaxNkBytes + 1);
  EXPECT_THAT(refusal([&] { read_nk_file(file); }), HasSubstr("the limit is 8 MiB"));
}

}  // namespace
}  // namespace yeescope::test
