#version 330 core
// A plain cross-fade.
#include "../lib/transition.glsl"

void main() {
    colour = blend(progress);
}
