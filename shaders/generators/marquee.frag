#version 330 core
// A word in rows that slide against each other, on a sheet that a wave stretches and crushes.
// The kick shunts the rows, the mids roll the wave, and the hats light single words.
#include "lettering.glsl"
#include "motion.glsl"
#include "rig.glsl"
#include "shapes.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float high_hit, mid_time, high_time, beat, energy, build, drop;

uniform sampler2D word;
uniform float phase;     // integral of speed = 1 [-6, 6]
uniform float scale;     // = 1 [0.4, 2.2] log
uniform float shape;     // = 0.55 [0, 1] how far the rows stretch
uniform float detail;    // = 0.65 [0, 1] the weight of the letters
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.5 [0, 1] light in the crushed rows
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float slant;     // = 0.3 [-1, 1] tilts the sheet
uniform vec3 shade;      // = #ff2038 the crushed rows
uniform vec3 light;      // = #fff4e8 the stretched rows
uniform vec3 accent;     // = #ff2038 the banners

out vec4 colour;

const float ROWS = 2.4;   // from the centre to the top
const float WORDS = 8.0;  // until a row repeats

void main() {
    float size = scale * (1.0 + reaction * (0.025 * energy * pulse(beat) + 0.5 * drop - 0.4 * build));
    vec2 point = rotation(-0.6 * slant) * centred(resolution) / size;
    float swell = 2.6 * point.y + 0.9 * sin(1.2 * point.x + turned(0.04 * phase)) - turned(0.07 * mid_time);
    vec2 sheet = ROWS * vec2(1.15 * point.x, point.y - 0.3 * shape * sin(swell));
    vec2 right = dFdx(sheet), up = dFdy(sheet);

    float row = round(sheet.y), way = 2.0 * mod(row, 2.0) - 1.0, pitch = span(word) + 0.3;
    float slid = mod(0.03 * phase, WORDS) + mod(0.025 * stepped(beat, 0.6), WORDS);
    float along = sheet.x / pitch + way * slid + 0.37 * row;
    vec2 place = vec2((fract(along) - 0.5) * pitch, sheet.y - row);
    float letters = bold(word, texelFetch(word, ivec2(0), 0), place, 0.045 * detail, right, up);

    Rig tints = gels(master_palette, shade, light, accent);
    float crest = 0.5 + 0.5 * cos(swell), pixel = length(vec2(right.y, up.y));
    float dice = hash(ivec2(mod(floor(along), WORDS), row));
    float spark = min(reaction * high_hit, 1.0) * bell(fract(0.3 * high_time + dice) - 0.1, 0.1);
    float front = fill(0.55 - crest, fwidth(crest) + 1e-5), lit = mix(0.15 + 0.85 * glow, 1.0, 0.6 * crest);
    vec3 ink = mix(tints.shade * (lit + spark), tints.light, front);
    float banner = step(mod(row, 4.0), 0.5) * fill(abs(place.y) - 0.5 + pixel, pixel);
    vec3 rgb = mod(row, 4.0) < 0.5 ? tints.accent * banner * (1.0 - letters) : ink * letters;
    colour = vec4(turn_hue(rgb, hue), 1.0);
}
