#version 330 core
// The picture flares on the beat, and sinks into the dark until the next. Faster rates can cause seizures.
#include "../lib/effect.glsl"

uniform float build;

uniform int rate;     // = beat [bar, half, beat, eighth, sixteenth]
uniform float duty;   // = 0.4 [0.1, 0.9] the share of the time that it is lit
uniform float decay;  // = 0.8 [0, 1] from a hard cut to a fade
uniform float depth;  // = 0.85 [0, 1] how dark it is in between
uniform float flare;  // = 0.6 [0, 1] at 1, the whole picture is the tint
uniform vec3 tint;    // = #ffffff
uniform bool roll;    // = false doubles the rate twice through a build

void main() {
    float doublings = float(rate - 2) + float(roll) * (step(0.5, build) + step(0.75, build));
    float age = fract(beat * exp2(doublings)) / duty;
    float lit = age < 1.0 ? 1.0 - decay * smoothstep(0.2, 1.0, age) : 0.0;
    vec4 picture = seen(centred(resolution));
    // What is bright burns out first, so a flash still has the scene's shape.
    float bright = strongest(picture.rgb);
    float burn = min(2.5 * flare * bright * bright + pow(flare, 12.0), 1.0) * lit * lit;
    vec3 rgb = mix(picture.rgb * (1.0 + flare * lit), tint * picture.a, burn);
    colour = shown(rgb * mix(1.0 - depth, 1.0, lit), picture.a);
}
