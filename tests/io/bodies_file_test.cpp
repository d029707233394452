#include "tests/io/config_fixture.hpp"

namespace maxton::io {
namespace {

using BodiesFile = ConfigTest;
using testing::ElementsAre;

constexpr std::string_view kConfig = R"(solver = "nbody"
units = "nbody"
bodies = [{ file = "stars.csv" }]
time.duration = 1
)";

TEST_F(BodiesFile, IsReadAsPeopleSaveIt) {
  for (const char* text : {
           "mass,x,y,z,vx,vy,vz\n1.5,1,2,3,-4,5,6",
           "\uFEFFMass, X, Y, Z, VX, VY, VZ\r\n\r\n1.5, 1, 2, 3, -4, 5, 6\r\n,,,,,,\r\n",
           "mass,x,y,z,vx,vy,vz\r1.5,1,2,3,-4,5,6\r",
           "vz,vy,vx,z,y,x,mass\n6,5,-4,3,2,1,1.5\n",
           "Stars of 2024, by mass\n# a note\nmass;x;y;z;vx;vy;vz;\n1,5;1;2;3;\u22124;5;6;\n",
           "mass\tx\ty\tz\tvx\tvy\tvz\n1,5\t1\t2\t3\t-4\t5\t6\n",
           "# mass x y z vx vy vz\n  1.5D+00   +1\t2 3 -4.0d0 5 6  \n# the end\n",
           "\"name\",\"mass\",x,y,z,vx,vy,vz\n\"a, \"\"b\"\"\",\"1,5\",1,2,3,-4,5,6\n",
           "# vz vy vx z y x mass\n,mass,x,y,z,vx,vy,vz\n0,1.5,1,2,3,-4,5,6\n",
       }) {
    SCOPED_TRACE(text);
    write("stars.csv", text);
    const auto scene = std::get<nbody::Scene>(load(kConfig).scene);
    const auto& bodies = std::get<nbody::Bodies>(scene.groups.at(0).source);
    EXPECT_THAT(bodies.mass, ElementsAre(1.5));
    EXPECT_THAT(bodies.position, ElementsAre(Vec3{1, 2, 3}));
    EXPECT_THAT(bodies.velocity, ElementsAre(Vec3{-4, 5, 6}));
  }
}

TEST_F(BodiesFile, IsNeverMisread) {
  const std::vector<Mistake> mistakes = {
      {"", "stars.csv:1: there is no header"},
      {"1,0,0,0,0,0,0\nmass,x,y,z,vx,vy,vz\n1,1,0,0,0,0,0", "stars.csv:1: there is no header"},
      {"# stars\nmass,x,y,z,vx,vy\n1,0,0,0,0,0", "stars.csv:2: the header has no column vz"},
      {"mass,x,y,z,vx,vy,vz,X\n", "names x twice"},
      {"mass,x,y,z,vx,vy,vz\n", "there are no rows"},
      {"mass,x,y,z,vx,vy,vz\n1,0,0,0,0,0", "stars.csv:2: the row has 6 values"},
      {"mass,x,y,z,vx,vy,vz\n1,5,0,0,0,0,0,0", "the row has 8 values"},
      {"mass,x,y,z,vx,vy,vz\n\n1,0,2m,0,0,0,0", "stars.csv:3: column 3 (y): \"2m\" is not a"},
      {"mass\tx\ty\tz\tvx\tvy\tvz\n1\t\t0\t0\t0\t0\t0", "column 2 (x): \"\" is not a number"},
      {"mass,x,y,z,vx,vy,vz\n#DIV/0!,0,0,0,0,0,0", "\"#DIV/0!\" is not a number"},
      {"mass,x,y,z,vx,vy,vz\n1,nan,0,0,0,0,0", "must be a finite number"},
      {"mass,x,y,z,vx,vy,vz\n-1,0,0,0,0,0,0", "column 1 (mass): \"-1\" must be"},
      {"mass,x,y,z,vx,vy,vz\n\"1,234\",0,0,0,0,0,0", "could be a decimal or thousands"},
      {"mass;x;y;z;vx;vy;vz\n1.234;0,5;0;0;0;0;0", "use one decimal mark"},
  };
  for (const auto& [text, message] : mistakes) {
    write("stars.csv", text);
    EXPECT_THAT(refusal(kConfig), testing::HasSubstr(message));
  }
}

}  // namespace
}  // namespace maxton::io
