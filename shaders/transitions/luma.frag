#version 330 core
// The new picture's brightest parts come first, and the old one's are the last to go.
#include "../lib/lookup.glsl"
#include "../lib/transition.glsl"

void main() {
    float lead = strongest(blend(1.0).rgb) - strongest(blend(0.0).rgb);
    colour = in_turn(0.5 - 0.5 * lead, 0.9);
}
