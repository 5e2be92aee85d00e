#version 330 core
// Part of the picture and its reflections. The picture leans to and fro behind the glass.
#include "../lib/effect.glsl"
#include "../lib/motion.glsl"

uniform int fold;     // = across [across, down, quarters, hall]
uniform float shift;  // = 0.3 [-1, 1] moves the picture towards the seam
uniform float turn;   // = 0 [-0.5, 0.5] turns of the seam
uniform float lean;   // = 0.4 [0, 1] to and fro in eight bars

const int ACROSS = 0, DOWN = 1, HALL = 3;

void main() {
    mat2 seam = rotation(TAU * turn);
    vec2 point = centred(resolution) * seam;
    if (fold == HALL) point.x = mod(point.x + 0.6, 1.2) - 0.6;
    if (fold != DOWN) point.x = shift - abs(point.x);
    if (fold != ACROSS && fold != HALL) point.y = abs(point.y) - shift;
    colour = look_up(source, rotation(0.7 * lean * sway(beat / 32.0)) * seam * point, resolution);
}
