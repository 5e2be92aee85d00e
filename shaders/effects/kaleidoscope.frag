#version 330 core
// One wedge of the picture, mirrored round the centre.
#include "plane.glsl"

uniform vec2 resolution;
uniform sampler2D source;

uniform int wedges;   // = 6 [1, 16]
uniform float angle;  // integral of spin = 0.1 [-2, 2]
uniform float zoom;   // = 1 [0.25, 4] log

out vec4 colour;

void main() {
    vec2 point = gl_FragCoord.xy - resolution / 2.0;
    float wedge = TAU / float(wedges);
    float folded = abs(mod(atan(point.x, point.y), wedge) - wedge / 2.0) + mod(angle, TAU);
    vec2 uv = 0.5 + length(point) / zoom * vec2(cos(folded), sin(folded)) / resolution;
    colour = texture(source, 1.0 - abs(mod(uv, 2.0) - 1.0));
}
