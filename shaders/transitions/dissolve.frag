#version 330 core
// The new picture soaks through in clouds.
#include "noise.glsl"
#include "plane.glsl"
#include "transition.glsl"

void main() {
    vec2 point = centred(resolution);
    colour = in_turn(0.7 * value_noise(2.0 * point) + 0.3 * value_noise(6.0 * point), 0.15);
}
