#version 330 core
// The new picture's brightest parts come first, and the old one's are the last to go.
#include "../lib/lookup.glsl"
#include "../lib/transition.glsl"

void main() {
    float lead = strongest(blend(1.0).rgb) - strongest(blend(0.0).rgb);
    colour = in_turn(clamp(0.5 - 0.75 * lead / (0.5 + abs(lead)), 0.0, 1.0), 0.45);
}
