#include "viewport/viewport.h"

#include <QBoxLayout>

#include "forms/icons.h"
#include "forms/labels.h"
#include "plot/engineering.h"
#include "preview/solid_mesh.h"
#include "viewport/domain_actors.h"
#include "viewport/live_slice.h"
#include "viewport/solid_actors.h"
#include "viewport/vtk_widget.h"

namespace yeescope::gui {

struct Viewport::Actors {
  explicit Actors(const VtkWidget& picture)
      : domain(picture.backdrop(), picture.stage()),
        solids(picture.stage()),
        live(picture.stage()) {}

  DomainActors domain;
  SolidActors solids;
  LiveSlice live;
};

Viewport::Viewport(Document& document, const Preview& preview)
    : document_(&document),
      preview_(&preview),
      toolbar_(new QToolBar),
      picture_(new VtkWidget([this] { prepare(); })),
      canvas_(new SpaceCanvas(document, preview)),
      actors_(std::make_unique<Actors>(*picture_)) {
  auto* over = new QVBoxLayout(picture_);
  over->setContentsMargins({});
  over->addWidget(canvas_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(toolbar_);
  layout->addWidget(picture_, 1);
  toolbar_->setIconSize({18, 18});
  add_view_actions();
  add_live_controls();
  auto* corner = new QVBoxLayout(canvas_);
  corner->setContentsMargins(0, 6, 2, 0);
  corner->addWidget(live_controls_, 0, Qt::AlignTop | Qt::AlignRight);

  const auto redraw = [this] { picture_->redraw(); };
  connect(canvas_, &SceneCanvas::view_changed, this, redraw);
  connect(&document, &Document::selection_changed, this, redraw);
  connect(&document, &Document::hidden_changed, this, redraw);
  connect(see_through_, &QAction::toggled, this, redraw);
  connect(ruled_, &QAction::toggled, this, redraw);
  connect(&preview, &Preview::drawn, this, [this](bool is_new_scene) {
    if (is_new_scene) choose_first_view();
  });
  choose_first_view();
}

Viewport::~Viewport() = default;

// A two-dimensional scene is seen face on.
void Viewport::choose_first_view() {
  const Vec3 size = preview_->drawing()->domain.size();
  int view = 0;
  for (int a = 0; a < 3; ++a) {
    if (size[a] < 0.05 * std::min(size[(a + 1) % 3], size[(a + 2) % 3])) view = 3 - a;
  }
  view_actions_[view]->trigger();
}

void Viewport::add_view_actions() {
  struct View {
    const char* icon;
    const char* name;
    const char* tip;
    double azimuth;
    double elevation;
  };
  constexpr std::array kViews{View{"view_iso", "Oblique", "From above a corner", -60, 22},
                              View{"view_top", "Top", "From +z: the xy plane", -90, 90},
                              View{"view_front", "Front", "From −y: the xz plane", -90, 0},
                              View{"view_side", "Side", "From +x: the yz plane", 0, 0}};
  for (const View& view : kViews) {
    QAction* action = toolbar_->addAction(icon(view.icon), view.name, this, [this, view] {
      canvas_->look_from(view.azimuth, view.elevation);
      canvas_->fit_all();
    });
    action->setShortcut("Ctrl+" + QString::number(view_actions_.size() + 1));
    action->setToolTip(QString("%1 (%2)").arg(view.tip, action->shortcut().toString()));
    view_actions_ << action;
  }
  view_actions_ << toolbar_->addSeparator();
  see_through_ = toolbar_->addAction(icon("xray"), "See through");
  see_through_->setToolTip("See through what is not metal");
  ruled_ = toolbar_->addAction(icon("grid"), "Grid");
  ruled_->setToolTip("Draw the grid lines on the far walls");
  for (QAction* toggle : {see_through_, ruled_}) {
    toggle->setCheckable(true);
    toggle->setChecked(true);
    view_actions_ << toggle;
  }
}

void Viewport::add_live_controls() {
  live_controls_ = new QWidget;
  slice_ = new QComboBox;
  slice_->setObjectName("live_slice");
  slice_->setToolTip("The plane on which the field is shown. The Frames setting places others.");
  slice_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  quantity_ = new QComboBox;
  quantity_->setObjectName("live_quantity");
  quantity_->setToolTip("The field that is shown");
  quantity_->addItems(slice_quantities());
  auto* layout = new QHBoxLayout(live_controls_);
  layout->setContentsMargins(4, 0, 4, 0);
  layout->addWidget(literal_label("Live"));
  for (QComboBox* combo : {quantity_, slice_}) {
    layout->addWidget(combo);
    connect(combo, &QComboBox::activated, this, [this] {
      has_chosen_slice_ = true;
      actors_->live.clear();
      show_slice();
    });
  }
  live_controls_->hide();
}

void Viewport::list_slices() {
  const Drawing& drawing = *preview_->drawing();
  slice_->clear();
  for (std::size_t n = 0; n < frame_.channels.size(); ++n) {
    const std::optional<int> normal = normal_of(frame_.channels[n]);
    if (!normal) continue;
    const double position = frame_.channels[n].coordinates[*normal][0] / drawing.unit_size;
    const double shown =
        std::abs(position) < 1e-9 * length_of(drawing.domain.size()) ? 0 : position;
    slice_->addItem(
        QString("%1 = %2 %3").arg("xyz"[*normal]).arg(shown, 0, 'g', 4).arg(drawing.unit), int(n));
  }
}

void Viewport::show_frame(const Frame& frame) {
  frame_ = frame;
  if (frames_shown_++ == 0) list_slices();
  if (const auto choice = has_chosen_slice_
                              ? std::nullopt
                              : liveliest_choice(frame_, canvas_->projection().toward())) {
    slice_->setCurrentIndex(slice_->findData(int(choice->channel)));
    quantity_->setCurrentIndex(int(choice->quantity));
    has_chosen_slice_ = true;
  }
  live_controls_->show();
  show_slice();
}

void Viewport::show_slice() {
  actors_->live.show(frame_,
                     {slice_->currentData().toUInt(), std::size_t(quantity_->currentIndex())},
                     preview_->drawing()->unit_size);
  canvas_->show_live(
      actors_->live.scale(),
      QString("Step %1, t = %2").arg(format_count(frame_.step), engineering(frame_.time, "s")));
  picture_->redraw();
}

void Viewport::clear_frame() {
  frame_ = {};
  frames_shown_ = 0;
  has_chosen_slice_ = false;
  live_controls_->hide();
  show_slice();
}

void Viewport::prepare() {
  const Drawing& drawing = *preview_->drawing();
  const PlannedGrid* grid = preview_->grid().get();
  Clarity clarity = see_through_->isChecked() ? Clarity::clear : Clarity::solid;
  if (actors_->live.scale()) clarity = Clarity::faint;
  actors_->domain.show(drawing, grid, canvas_->projection(), ruled_->isChecked());
  actors_->solids.show(drawing, *document_, clarity);
  Box3 depth = drawing.domain;
  if (grid != nullptr) depth.add(grid->outer);
  for (const Solid& solid : drawing.solids) depth.add(solid.mesh->bounds());
  picture_->aim(canvas_->projection(), depth);
}

}  // namespace yeescope::gui
