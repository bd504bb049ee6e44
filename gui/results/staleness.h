#pragma once

#include <QDateTime>
#include <QStringList>
#include <filesystem>
#include <map>
#include <string>

namespace yeescope::gui {

/// For each top-level key of a scene, a digest of what it means.
using Fingerprint = std::map<QString, QByteArray>;

/// Takes the fingerprints of scenes. Layout, key order and the description do not count. A file
/// that a scene names counts by its contents, since a result keeps a copy under another path.
class Fingerprinter {
 public:
  /// Empty if the text is not a JSON object.
  Fingerprint operator()(const std::string& text, const std::filesystem::path& folder);

 private:
  struct Digest {
    QDateTime modified;
    qint64 size = -1;
    QByteArray bytes;
  };

  QByteArray digest_of(const std::filesystem::path& file);

  std::map<std::filesystem::path, Digest> files_;
};

/// The top-level keys in which two scenes differ.
QStringList differences(const Fingerprint& one, const Fingerprint& other);

}  // namespace yeescope::gui
