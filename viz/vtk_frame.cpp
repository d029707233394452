#include "viz/vtk_frame.hpp"

#include <vtkCellArray.h>
#include <vtkDoubleArray.h>
#include <vtkFloatArray.h>
#include <vtkImageData.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkRectilinearGrid.h>
#include <vtkSmartPointer.h>
#include <vtkXMLImageDataWriter.h>
#include <vtkXMLPolyDataWriter.h>
#include <vtkXMLRectilinearGridWriter.h>

#include <cerrno>
#include <system_error>
#include <type_traits>

#include "viz/base64_stream.hpp"

namespace maxton::viz {
namespace {

/// One of VTK's writers, set to inline binary data. Appended data would be a quarter smaller, but
/// ParaView 5.11 and older cannot read it with a recent expat.
template <class Writer>
class InlineWriter : public Writer {
 public:
  static InlineWriter* New() {  // NOLINT(readability-identifier-naming): VTK calls it
    auto* writer = new InlineWriter;
    writer->InitializeObjectBase();
    return writer;
  }

 private:
  InlineWriter() {
    this->SetDataModeToBinary();
    this->SetCompressorTypeToNone();
    this->SetHeaderTypeToUInt64();
    this->SetBlockSize(std::size_t{192} << 10);
    this->SetDataStream(vtkNew<Base64Stream>());
  }
};

template <class Writer>
void write_data(const std::filesystem::path& path, vtkDataObject* data) {
  // The exception says what went wrong.
  vtkObject::GlobalWarningDisplayOff();
  const vtkNew<InlineWriter<Writer>> writer;
  writer->SetFileName(path.c_str());
  writer->SetInputData(data);
  errno = 0;
  if (writer->Write() == 0 || writer->GetErrorCode() != 0) {
    throw std::system_error(errno == 0 ? EIO : errno, std::generic_category());
  }
}

/// An array that refers to the values, which must outlive it.
template <class Real>
vtkSmartPointer<vtkDataArray> view_of(const char* name, std::span<const Real> values,
                                      int components) {
  using Array = std::conditional_t<std::is_same_v<Real, float>, vtkFloatArray, vtkDoubleArray>;
  constexpr int kNeverFree = 1;
  const vtkNew<Array> array;
  array->SetName(name);
  array->SetNumberOfComponents(components);
  array->SetArray(const_cast<Real*>(values.data()), static_cast<vtkIdType>(values.size()),
                  kNeverFree);
  return array.Get();
}

vtkSmartPointer<vtkDataArray> view_of(const char* name, const std::vector<Vec3>& vectors) {
  return view_of(name, std::span(vectors.at(0).data(), 3 * vectors.size()), 3);
}

template <class Writer, class Grid>
void write_grid(const std::filesystem::path& path, const GridFrame& frame,
                const vtkNew<Grid>& grid) {
  const auto& [i, j, k] = frame.part;
  grid->SetExtent(i.begin, i.end - 1, j.begin, j.end - 1, k.begin, k.end - 1);
  for (const GridField& field : frame.fields) {
    grid->GetPointData()->AddArray(std::visit(
        [&](auto values) { return view_of(field.name.c_str(), values, 3); }, field.values));
  }
  grid->GetPointData()->SetActiveVectors(frame.fields.at(0).name.c_str());
  write_data<Writer>(path, grid);
}

void write_image(const std::filesystem::path& path, const GridFrame& frame) {
  const auto& [x, y, z] = frame.axes;
  const vtkNew<vtkImageData> image;
  image->SetOrigin(x.at(0), y.at(0), z.at(0));
  image->SetSpacing(frame.spacing.data());
  write_grid<vtkXMLImageDataWriter>(path, frame, image);
}

void write_rectilinear(const std::filesystem::path& path, const GridFrame& frame) {
  const auto coordinates = [&](const char* name, int axis) {
    const Range& points = frame.part[axis];
    return view_of(name, std::span(frame.axes[axis]).subspan(points.begin, points.size()), 1);
  };
  const vtkNew<vtkRectilinearGrid> grid;
  grid->SetXCoordinates(coordinates("x", 0));
  grid->SetYCoordinates(coordinates("y", 1));
  grid->SetZCoordinates(coordinates("z", 2));
  write_grid<vtkXMLRectilinearGridWriter>(path, frame, grid);
}

}  // namespace

void write_vtk(const std::filesystem::path& path, const GridFrame& frame) {
  (is_uniform(frame) ? write_image : write_rectilinear)(path, frame);
}

void write_vtk(const std::filesystem::path& path, const BodyFrame& frame) {
  const auto count = static_cast<vtkIdType>(frame.mass.size());
  const vtkNew<vtkPoints> points;
  points->SetData(view_of("position", frame.position));
  // ParaView draws cells, not bare points.
  const vtkNew<vtkCellArray> vertices;
  vertices->AllocateExact(count, count);
  for (vtkIdType body = 0; body < count; ++body) vertices->InsertNextCell(1, &body);

  const vtkNew<vtkPolyData> bodies;
  bodies->SetPoints(points);
  bodies->SetVerts(vertices);
  bodies->GetPointData()->SetScalars(view_of("mass", std::span(frame.mass), 1));
  bodies->GetPointData()->SetVectors(view_of("velocity", frame.velocity));
  write_data<vtkXMLPolyDataWriter>(path, bodies);
}

}  // namespace maxton::viz
