#include "results/staleness.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>
#include <algorithm>

#include "document/scene_text.h"
#include "document/schema.h"

namespace yeescope::gui {

Fingerprint Fingerprinter::operator()(const std::string& text,
                                      const std::filesystem::path& folder) {
  Json scene = parse_leniently(text);
  if (scene.is_null()) return {};
  scene.erase("description");
  visit_leaves(scene_type(), scene, [&](const Type& type, Json& value) {
    if (value.is_number()) value = value.get<double>();
    if (type.subject != Subject::file) return;
    const QByteArray digest = digest_of(folder / text_of(value));
    if (!digest.isEmpty()) value = digest.toHex().toStdString();
  });
  const nlohmann::json sorted(scene);
  Fingerprint print;
  for (const auto& [key, value] : sorted.items()) {
    print[QString::fromStdString(key)] =
        QCryptographicHash::hash(QByteArray::fromStdString(value.dump()), QCryptographicHash::Sha1);
  }
  return print;
}

QByteArray Fingerprinter::digest_of(const std::filesystem::path& file) {
  const QFileInfo info(file);
  if (!info.isFile()) return {};
  Digest& digest = files_[file];
  if (digest.modified != info.lastModified() || digest.size != info.size()) {
    QFile contents(file);
    QCryptographicHash hash(QCryptographicHash::Sha1);
    if (!contents.open(QIODevice::ReadOnly) || !hash.addData(&contents)) return {};
    digest = {info.lastModified(), info.size(), hash.result()};
  }
  return digest.bytes;
}

QStringList differences(const Fingerprint& one, const Fingerprint& other) {
  std::vector<std::pair<QString, QByteArray>> unshared;
  std::ranges::set_symmetric_difference(one, other, std::back_inserter(unshared));
  QStringList keys;
  for (const auto& [key, digest] : unshared) keys << key;
  keys.removeDuplicates();
  return keys;
}

}  // namespace yeescope::gui
