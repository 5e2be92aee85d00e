#version 330 core
// Lights far out of focus, which rise through the dark at several depths.
// The kick opens the near ones, the mids pass the light from one to the next, and the hats glint in the far ones.
#include "motion.glsl"
#include "rig.glsl"
#include "shapes.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float bass, high_hit, mid_time, high_time, build, drop;

uniform float phase;     // integral of speed = 1 [-6, 6]
uniform float scale;     // = 1 [0.45, 2.2] log
uniform float shape;     // = 0.15 [0, 1] the iris, from round to six-sided
uniform float detail;    // = 0.6 [0.25, 1] how many lights
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.4 [0, 1] the mist
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float softness;  // = 0.2 [0, 1] of their outlines
uniform vec3 shade;      // = #0878a8
uniform vec3 light;      // = #ffa040
uniform vec3 accent;     // = #ff5828

out vec4 colour;

const int LAYERS = 8;
const int CELLS = 64;  // until a layer repeats

// The lights keep to a river that winds across the picture. From 0 outside it to 1 in its middle.
float river(vec2 point) {
    if (resolution.y > resolution.x) point = point.yx;
    float course = 0.4 * sin(1.1 * point.x + turned(0.015 * phase));
    return bell(point.y - course, 1.45 + reaction * (0.8 * drop - 0.5 * build));
}

vec3 layer(vec2 point, float pixel, int n, Rig lamps) {
    float far = float(n) / float(LAYERS - 1), cells = 0.8 / (1.0 - 0.88 * sqrt(far)) / scale;
    mat2 lean = rotation(0.9 * float(n) + 0.3);
    vec2 rise = mod(lean * vec2(0.3 - 0.5 * far, 1.0) * 0.06 * (1.0 + far) * phase, float(CELLS));
    vec2 grid = lean * point * cells - rise;
    vec3 dice = hash3((ivec2(floor(grid)) & (CELLS - 1)) + CELLS * n);
    float radius = mix(0.33, 0.13, far) * (0.75 + 0.25 * dice.z) * (1.0 + 0.1 * reaction * bass * (1.0 - far));
    vec2 offset = (fract(grid) - 0.5 - (0.2 + 0.4 * far) * (dice.xy - 0.5)) * lean, folded = abs(offset);

    float edge = mix(length(offset), 1.08 * max(folded.y, 0.866 * folded.x + 0.5 * folded.y), shape) / radius;
    float blur = 0.03 + softness * mix(0.8, 0.3, far) + 1.5 * pixel * cells / radius;
    float disc = (1.0 - smoothstep(1.0 - blur, 1.0, edge)) * (0.45 + 1.3 * pow(min(edge, 1.0), 6.0));
    float breath = 0.6 + 0.4 * sway(0.09 * mid_time + 7.0 * dice.x);
    float glint = 4.0 * reaction * high_hit * far * far * pulse(0.3 * high_time + dice.y);
    float crowd = river(point - offset / cells), there = smoothstep(0.0, 0.3, 1.7 * detail * crowd - dice.z);

    float rank = fract(29.0 * dice.x), pick = fract(13.0 * dice.y);
    float warmth = smoothstep(0.42, 0.52, crowd - 0.5 * dice.x + 0.1);
    vec3 tint = mix(lamps.shade, pick < 0.65 ? lamps.light : lamps.accent, warmth);
    float bloom = 0.25 * far * bell(length(offset), 0.32 - 0.04 * far) * halo(edge, 0.9);
    float strength = breath * breath * (0.5 + 4.0 * rank * rank * rank) + glint;
    return tint * (disc + bloom) * there * strength * (0.16 + 0.7 * far + 4.0 * far * far * far);
}

void main() {
    vec2 point = centred(resolution);
    Rig lamps = rig(master_palette, shade, light, accent, hue);
    float mist = river(point);
    vec3 lit = lamps.shade * mist * mist * 0.12 * glow * (1.0 + reaction * build);
    for (int n = 0; n < LAYERS; n++) lit += layer(point, pixel_width(resolution), n, lamps);
    colour = exposed(lit);
}
