#version 330 core
// A floor and a ceiling of white bars that rush out of the dark, each lane at its own pace.
// The kick drives a band towards us, above and below in turn; the mids lengthen the bars; the hats flick the ticks.
#include "motion.glsl"
#include "rig.glsl"
#include "shapes.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float high_hit, mid_time, high_time, beat, energy, build, drop;

uniform float phase;     // integral of speed = 1 [-5, 5]
uniform float scale;     // = 1 [0.4, 2.5] log the width of a lane
uniform float shape;     // = 0.5 [0, 1] how far the room rolls, every two bars
uniform float detail;    // = 7 [2, 18] log bars in a length
uniform float hue;       // = 0 [0, 1] above 0, a few lanes take a colour
uniform float glow;      // = 0.3 [0, 1] the horizon
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float density;   // = 0.6 [0.2, 1] the share of a lane that holds bars

out vec4 colour;

const float BLOCKS = 64.0;  // until a lane repeats

// The bars of one lane. They come in blocks, each with its own rhythm of widths.
float bars(float along, int lane, float pixel, float charge) {
    vec3 block = hash3(ivec2(mod(floor(along), BLOCKS), lane));
    float count = ceil(detail * block.y * block.y + 0.5), place = fract(along) * count;
    float duty = mix(0.1, 0.55, hash(ivec2(floor(place), lane)));
    duty *= 1.0 + 0.3 * reaction * sway(0.25 * mid_time + block.z);
    float there = smoothstep(0.0, 0.05, density + reaction * (0.3 * build + 0.1 * drop) - block.x);
    return stripes(place + 0.5, min(duty * there + 0.35 * charge, 0.9), pixel * count) * min(there + 4.0 * charge, 1.0);
}

// The horizon: a hairline, and ticks that stand on it.
float horizon(vec2 point, float pixel) {
    const float TICKS = 24.0;
    vec3 dice = hash3(ivec2(round(abs(point.x) * TICKS), 7));
    float tall = 0.008 + 0.07 * dice.y * (0.3 + reaction * high_hit * 2.0 * pulse(0.5 * high_time + dice.x));
    float tick = stripes(point.x * TICKS, 0.16, pixel * TICKS) * fill(abs(point.y) - tall, pixel);
    return max(tick, 3.0 * glow * filament(point.y, 0.004, pixel)) + 0.3 * glow * glow * halo(point.y, 0.05);
}

void main() {
    float roll = 0.25 * PI * shape * (sway(stepped(0.125 * beat, 0.12) / 4.0) + 0.25 * sway(0.009 * phase));
    vec2 point = rotation(roll) * centred(resolution);
    float pixel = pixel_width(resolution), height = abs(point.y) + 1e-3;
    float depth = (1.0 + reaction * (0.15 * drop - 0.35 * build)) / height;
    float across = 1.6 * point.x * depth / scale, lane = round(across);
    float across_pixel = 1.6 * pixel * depth / scale * length(vec2(1.0, point.x / height));

    int seed = 2 * int(abs(lane)) + int(point.y > 0.0);
    vec3 habit = hash3(ivec2(seed, 3));
    float along = 0.9 * depth + mod(phase * (0.12 + 0.16 * habit.x), BLOCKS);
    float sent = 2.0 * fract(0.5 * beat + 0.5 * step(0.0, point.y));
    float charge = min(reaction * energy, 1.0) * bell(height - 0.2 - 1.2 * sent, 0.1 + 0.1 * height);
    float white = bars(along, seed, 0.9 * pixel * depth / height, charge) * stripes(across, 0.86, across_pixel);
    white = max(white, 0.6 * stripes(across + 0.5, 0.012, across_pixel) * min(0.02 / across_pixel, 1.0));

    Rig tints = inks(master_palette, hue);
    vec3 room = (habit.z < 0.3 ? tints.shade : tints.light) * white * smoothstep(0.07, 0.3, height);
    colour = vec4(max(room, tints.accent * horizon(point, pixel)), 1.0);
}
