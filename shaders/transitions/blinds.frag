#version 330 core
// Slats turn over, from left to right.
#include "transition.glsl"

const float SLATS = 12.0;

void main() {
    float across = gl_FragCoord.x / resolution.x;
    colour = in_turn(0.6 * abs(2.0 * fract(across * SLATS) - 1.0) + 0.4 * across, 0.02);
}
