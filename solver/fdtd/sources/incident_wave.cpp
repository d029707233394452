#include "solver/fdtd/sources/incident_wave.hpp"

#include <cmath>

namespace maxton::fdtd {

struct IncidentWave::Model {
  PlaneWave stated;
  TotalField total_field;
};

const PlaneWave& IncidentWave::stated() const { return model_->stated; }
const TotalField& IncidentWave::total_field() const { return model_->total_field; }
int IncidentWave::normal() const { return stated().heading.axis; }
int IncidentWave::sign() const { return stated().heading.sign; }
bool IncidentWave::is_layered() const { return false; }
WavePhasors IncidentWave::at(double) const { return {}; }
bool IncidentWave::reaches(double) const { return false; }
double IncidentWave::normal_flux(double) const { return NAN; }
double IncidentWave::intensity(double) const { return NAN; }
double IncidentWave::angle(double) const { return NAN; }
double IncidentWave::index(double) const { return NAN; }
Vec3 IncidentWave::wavevector(double) const { return {}; }

}  // namespace maxton::fdtd
