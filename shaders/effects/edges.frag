#version 330 core
// Outlines in neon, in the picture's own colours. The kick thickens them.
#include "../lib/effect.glsl"

uniform float width;  // = 0.007 [0.004, 0.04] log
uniform float gain;   // = 3 [1.5, 16] log
uniform float vivid;  // = 0.6 [0, 1] from white lines to pure colours
uniform float keep;   // = 0.08 [0, 1] how much of the picture stays under them
uniform float punch;  // = 0.4 [0, 1]

const float USUAL_WIDTH = 0.007;

void main() {
    vec2 point = centred(resolution);
    float reach = width * (1.0 + punch * kick());
    vec4 here = seen(point);
    vec3 across = vec3(0.0), up = vec3(0.0);
    for (int tap = 0; tap < 6; tap++) {
        vec2 way = rotation(TAU * (float(tap) + 0.25) / 6.0)[0];
        vec3 there = seen(point + reach * way).rgb;
        across += there * way.x;
        up += there * way.y;
    }
    vec3 slope = 0.5 * sqrt(across * across + up * up);
    float steepest = strongest(slope), line = gain * steepest * sqrt(USUAL_WIDTH / width);
    vec3 tone = slope / (steepest + 1e-4);
    tone = mix(vec3(1.0), tone, min(2.0 * vivid, 1.0)) * mix(vec3(1.0), tone * tone, max(2.0 * vivid - 1.0, 0.0));
    // Gentle slopes, and grain, stay black.
    colour = shown(keep * here.rgb + tone * (1.0 - exp(-2.0 * line * line)), here.a);
}
