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
uniform float detail;    // = 0.3 [0, 1] how unevenly the columns stand
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.4 [0, 1] the edges
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float girth;     // = 0.86 [0.4, 0.98] of a column
uniform vec3 shade;      // = #0850e0 the low columns
uniform vec3 light;      // = #c0ff30 the high ones
uniform vec3 accent;     // = #08d8b0 those between

out vec4 colour;

const float ROW = 0.55;  // from one row up to the next, where a column is 2 wide
const int ROWS = 12;     // that can reach one pixel
const float TALLEST = ROW * float(ROWS - 2);

// From 0 to 1. `cell` counts half columns across, and rows up.
float raised(vec2 cell, float dice) {
    float radius = mix(length(cell), 0.8 * (abs(cell.x) + abs(cell.y)), shape);
    float travel = fract(0.5 * stepped(beat, 1.0) + 0.03 * phase);
    float ring = bell(from_whole(radius / 15.0 - travel), 0.36) * (0.5 + 0.3 * reaction * energy);
    float swell = 2.0 * from_whole(dot(cell, vec2(0.031, 0.017)) - fract(0.12 * mid_time));
    float tower = reaction * (1.3 * build * bell(radius, 9.0) + 0.5 * drop * dice);
    float sum = ring * (0.55 + 0.65 * swell) * (1.0 - 0.45 * reaction * build) + tower + 0.45 * detail * dice * dice;
    return sum * inversesqrt(1.0 + 0.3 * sum * sum) * 0.55 * (1.0 + 0.8 / (1.0 + sum * sum * sum * sum * 0.2));
}

void main() {
    float zoom = 9.0 / scale, pixel = pixel_width(resolution) * zoom;
    vec2 point = centred(resolution) * zoom + vec2(0.0, 1.5);
    Rig lamps = rig(master_palette, shade, light, accent, hue);

    // From far to near, each column over the last.
    vec3 lit = vec3(0.0);
    for (int n = 0; n < ROWS; n++) {
        float row = floor(point.y / ROW) + 1.0 - float(n);
        vec2 cell = vec2(2.0 * round(0.5 * (point.x - row)) + row, row);
        float dice = hash(ivec2(cell)), height = min(raised(cell, dice), 1.0);
        vec2 offset = point - vec2(cell.x, ROW * row + TALLEST * height);
        float side = abs(offset.x), brow = ROW * (girth - side), depth = -offset.y - brow;
        float cover = fill(max(side - girth, offset.y - brow), pixel);

        float spark = reaction * high_hit * bell(fract(0.3 * high_time + 17.0 * dice), 0.08);
        vec3 tint = mix(mix(lamps.shade, lamps.accent, smoothstep(0.15, 0.5, height)), lamps.light, smoothstep(0.5, 0.85, height));
        float wall = bell(depth, 0.6 + 4.0 * height) * mix(0.05, 0.3, fill(offset.x, pixel)) * (0.1 + height);
        float cap = 0.015 + 1.8 * height * height + 5.0 * spark;
        float edge = filament(abs(offset.y) - brow, 0.03, pixel) * glow * (2.0 + 5.0 * height);
        lit = mix(lit, tint * (mix(wall, cap, fill(depth, pixel)) + edge), cover);
    }
    colour = exposed(lit * bell(length(centred(resolution) / corner(resolution)), 2.0));
}
