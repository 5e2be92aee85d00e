#version 330 core
// A flight down a shaft of six-sided lamps, towards a light.
// The kick opens the lamps in a wave, the mids wind the lit spiral, and the hats flash single cells.
#include "motion.glsl"
#include "rig.glsl"
#include "shapes.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float high_hit, mid_time, high_time, beat, energy, build, drop;

uniform float phase;     // integral of speed = 1 [-5, 5]
uniform float scale;     // = 1 [0.5, 2] log the length of the lens
uniform float shape;     // = 0.2 [0, 1] from a round shaft to a six-pointed one
uniform float detail;    // = 6 [3, 12] cells round a third of the shaft
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.5 [0, 1] the light at the end
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float twist;     // = 0.2 [-1, 1] wrings the shaft
uniform vec3 shade;      // = #7018ff the cells at rest
uniform vec3 light;      // = #ff9420 the lit cells
uniform vec3 accent;     // = #ff20a8

out vec4 colour;

const vec2 TILE = vec2(1.0, 1.7320508);  // holds two cells
const float TILES = 48.0;                // until the shaft repeats

// The centre of the nearest cell, in tiles.
vec2 nearest_cell(vec2 wall) {
    vec2 even = round(wall / TILE), odd = floor(wall / TILE) + 0.5;
    vec2 to_even = wall - even * TILE, to_odd = wall - odd * TILE;
    return dot(to_even, to_even) < dot(to_odd, to_odd) ? even : odd;
}

// 0 at a cell's centre and 1 on its sides.
float hexagon(vec2 offset) {
    offset = abs(offset);
    return max(2.0 * offset.x, dot(offset, TILE));
}

void main() {
    vec2 reach = corner(resolution), point = centred(resolution);
    float lens = scale * sqrt(max(reach.x, reach.y)) * (1.0 + reaction * (0.35 * drop - 0.3 * build));
    point -= 0.35 * vec2(sway(0.014 * phase), 0.6 * sway(0.019 * phase + 0.2)) * halo(length(point), 0.8);
    float radius = length(point) + 1e-4, angle = atan(point.y, point.x + 1e-6) + turned(0.006 * phase);
    float depth = lens / radius * (1.0 + 0.13 * shape * cos(6.0 * angle));

    float count = 3.0 * round(detail), pitch = count / TAU, flown = TILES * fract(0.28 * phase / TILES);
    vec2 wall = vec2((angle + 0.3 * twist * depth) * pitch, 0.8 * depth * pitch + flown * TILE.y);
    vec2 cell = nearest_cell(wall);
    float edge = hexagon(wall - cell * TILE), ahead = (cell.y - flown) * TILE.y / (0.8 * pitch);
    float pixel = 2.0 * pixel_width(resolution) * pitch / radius * max(1.0, 0.7 * depth);

    vec3 dice = hash3(ivec2(mod(2.0 * cell, 2.0 * vec2(count, TILES))));
    float kick = reaction * energy * bell(ahead - 0.6 - 4.0 * fract(beat), 0.9);
    float spiral = smoothstep(0.45, 0.9, sway(3.0 * cell.x / count + cell.y / 4.0 + fract(0.11 * mid_time)));
    float spark = min(reaction * high_hit, 1.0) * bell(fract(0.3 * high_time + dice.x), 0.12);
    float open = min(0.6 * spiral + 0.25 * kick + 0.25 * reaction * drop + 0.7 * spark, 0.76);

    Rig lamps = rig(master_palette, shade, light, accent, hue);
    float panel = fill(edge - open, pixel) * smoothstep(0.0, 0.15, open), ratio = edge / (open + 0.01);
    float rim = min(ratio * ratio * ratio, 1.0);
    vec3 lit = mix(lamps.accent, lamps.light, spiral * (0.6 + 0.4 * rim)) * panel * (0.7 + 5.0 * rim + 4.0 * spark);
    lit += lamps.accent * open * open * spiral * 1.5 * bell(edge - open, 1.0 - open);
    lit += mix(lamps.shade, lamps.accent, min(kick, 1.0)) * filament(edge - 0.88, 0.02, pixel) * (4.0 + 2.0 * kick);
    lit += lamps.shade * 0.12 * dice.y * edge * edge * fill(edge - 0.88, pixel);
    lit *= bell(depth, 8.0);
    float blaze = 0.5 + 6.0 * glow + 6.0 * reaction * (build + drop);
    lit += mix(lamps.accent, lamps.light, halo(radius, 0.1)) * blaze * halo(radius, 0.05) * bell(radius, 0.7);
    colour = exposed(lit);
}
