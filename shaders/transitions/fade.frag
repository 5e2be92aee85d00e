#version 330 core
// A plain cross-fade.
#include "transition.glsl"

void main() {
    colour = blend(progress);
}
