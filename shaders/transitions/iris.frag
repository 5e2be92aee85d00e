#version 330 core
// A circle opens from the centre.
#include "transition.glsl"

void main() {
    colour = in_turn(length(2.0 * gl_FragCoord.xy - resolution) / length(resolution), 0.06);
}
