#version 330 core
// Rows tear and blocks slip, in a new pattern on each sixteenth. Hits and builds break more of the picture.
#include "../lib/effect.glsl"
#include "../lib/noise.glsl"

uniform float mid_hit;
uniform float build;
uniform float drop;

uniform float amount;  // = 0.4 [0, 1] how much of the picture breaks
uniform float tear;    // = 0.4 [0, 1] how far it slips
uniform float rows;    // = 14 [4, 64] log
uniform float fringe;  // = 0.5 [0, 1] parts the colours of what is broken
uniform int rate;      // = sixteenth [beat, eighth, sixteenth]
uniform float punch;   // = 0.5 [0, 1]

void main() {
    vec2 point = centred(resolution);
    int seed = 997 * int(floor(beat * exp2(float(rate))));
    float damage = amount * (0.4 + 0.7 * hash(ivec2(seed, 1))) + 0.3 * punch * (mid_hit + build * build + drop);

    // Some rows are cut into finer ones, and each row into blocks of its own length.
    float height = 0.5 * rows * point.y;
    bool fine = hash(ivec2(int(floor(height)), seed + 2)) < 0.35;
    int row = fine ? 500 + int(floor(5.0 * height)) : int(floor(height));
    vec3 by_row = hash3(ivec2(row, seed + 3));
    int block = int(floor(point.x * rows * 0.3 * by_row.y * by_row.y + 9.0 * by_row.z));
    vec3 by_block = hash3(ivec2(row + 1009 * block, seed + 4));

    float torn = float(by_row.x < 0.7 * damage), broken = float(by_block.x < 0.35 * damage);
    vec2 place = point + tear * (torn * vec2(by_row.z - 0.5, 0.0) + broken * (by_block.yz - 0.5));
    // A block that has lost its data repeats one column.
    if (by_block.x < 0.12 * damage) place.x = 1.6 * by_block.y - 0.8 + 0.04 * point.x;

    vec2 apart = vec2(fringe * (0.012 * damage + 0.07 * max(torn, broken)), 0.0);
    vec4 red = seen(place - apart), green = seen(place), blue = seen(place + apart);
    vec3 rgb = vec3(red.r, green.g, blue.b);
    colour = shown(by_block.y < 0.7 * fringe * broken ? rgb.gbr : rgb, (red.a + green.a + blue.a) / 3.0);
}
