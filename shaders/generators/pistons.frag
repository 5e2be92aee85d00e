#version 330 core
// A floor of square columns, seen from above, which rise in waves and glow as they rise.
// The kick sends a ring out from the middle, the mids roll a swell across, and the hats light single caps.
#include "motion.glsl"
#include "rig.glsl"
#include "shapes.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float high_hit, mid_time, high_time, beat, energy, build, drop;

uniform float phase;     // integral of speed = 1 [-5, 5]
uniform float scale;     // = 1 [0.45, 2.2] log
uniform float shape;     // = 0.3 [0, 1] rings from round to square
uniform float detail;    // = 0.35 [0, 1] how unevenly the columns stand
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.4 [0, 1] the edges
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float girth;     // = 0.8 [0.4, 0.98] of a column
uniform vec3 shade;      // = #2818d8 the low columns
uniform vec3 light;      // = #a0ffd8 the high ones
uniform vec3 accent;     // = #0898ff those between

out vec4 colour;

const float ROW = 0.55;  // from one row up to the next, where a column is 2 wide
const int ROWS = 13;     // that can reach one pixel
const float TALLEST = ROW * float(ROWS - 2);

// From 0 to 1. `cell` counts half columns across, and rows up.
float raised(vec2 cell, float dice) {
    float radius = mix(length(cell), 0.8 * (abs(cell.x) + abs(cell.y)), shape);
    float travel = fract(0.25 * stepped(beat, 1.0) + 0.03 * phase);
    float ring = bell(from_whole(radius / 10.0 - travel), 0.42) * (0.85 + 0.15 * reaction * energy);
    float swell = 2.0 * from_whole(dot(cell, vec2(0.031, 0.017)) - fract(0.12 * mid_time));
    float tower = reaction * (build * bell(radius, 8.0) + 0.35 * drop * dice);
    float sum = ring * (0.6 + 0.45 * swell) * (1.0 - 0.35 * reaction * build) + tower;
    return min(sum * (1.0 - detail * dice) + 0.3 * detail * dice, 1.0);
}

void main() {
    float zoom = 8.0 / scale, pixel = pixel_width(resolution) * zoom;
    vec2 point = centred(resolution) * zoom + vec2(0.0, 1.5);
    Rig lamps = rig(master_palette, shade, light, accent, hue);

    // From far to near, each column over the last.
    vec3 lit = vec3(0.0);
    for (int n = 0; n < ROWS; n++) {
        float row = floor(point.y / ROW) + 1.0 - float(n);
        vec2 cell = vec2(2.0 * round(0.5 * (point.x - row)) + row, row);
        float dice = hash(ivec2(cell)), height = raised(cell, dice);
        vec2 offset = point - vec2(cell.x, ROW * row + TALLEST * height);
        float side = abs(offset.x), brow = ROW * (girth - side), depth = -offset.y - brow;
        float cover = fill(max(side - girth, offset.y - brow), pixel);

        float spark = reaction * high_hit * bell(fract(0.3 * high_time + 17.0 * dice), 0.08);
        vec3 tint = mix(lamps.shade, lamps.accent, smoothstep(0.15, 0.5, height));
        tint = mix(tint, lamps.light, smoothstep(0.5, 0.85, height));
        float wall = bell(depth, 0.6 + 4.5 * height) * mix(0.15, 0.9, fill(offset.x, pixel)) * height;
        float cap = 7.0 * height * height * height * height + 5.0 * spark;
        float edge = filament(abs(offset.y) - brow, 0.03, pixel) * glow * (1.5 + 9.0 * height);
        vec3 flank = wall * mix(lamps.shade, lamps.accent, height * bell(depth, 2.5));
        lit = mix(lit, mix(flank, tint * cap, fill(depth, pixel)) + tint * edge, cover);
    }
    colour = exposed(lit * bell(length(centred(resolution) / corner(resolution)), 2.0));
}
