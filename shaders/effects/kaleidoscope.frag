#version 330 core
// One wedge of the picture, mirrored round the centre.
#include "../lib/effect.glsl"

uniform int wedges;   // = 6 [1, 16]
uniform float angle;  // integral of spin = 0.1 [-2, 2]
uniform float zoom;   // = 1 [0.25, 4] log
uniform float shift;  // = 0 [0, 1] takes the wedge from off the centre
uniform float punch;  // = 0 [0, 1]

void main() {
    vec2 point = centred(resolution);
    float wedge = TAU / float(wedges);
    float folded = abs(mod(bearing_of(point.yx), wedge) - wedge / 2.0) + mod(angle, TAU);
    float radius = length(point) / zoom / (1.0 + 0.25 * punch * kick());
    colour = look_up(source, radius * vec2(cos(folded), sin(folded)) - vec2(shift, 0.0), resolution);
}
