#version 330 core
// White signs on a black grid, which click round by quarter turns while their rows slide past each other.
// The kick swells the discs, the mids thicken the stripes, and the hats blink the small marks.
#include "motion.glsl"
#include "rig.glsl"
#include "shapes.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float high_hit, mid_time, high_time, beat, energy, build, drop;

uniform float phase;     // integral of speed = 1 [-6, 6]
uniform float scale;     // = 1 [0.45, 2] log
uniform float shape;     // = 0.4 [0, 1] how many tiles split into four
uniform float detail;    // = 4 [2, 9] stripes in a tile
uniform float hue;       // = 0 [0, 1] above 0, a few tiles take a colour
uniform float glow;      // = 0.1 [0, 1] light on the grid
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float density;   // = 0.62 [0.25, 1] the share of tiles that hold a sign

out vec4 colour;

const float ROWS = 3.0;     // across the shorter side
const float MARGIN = 0.45;  // half a sign's width, in a tile that is 1 wide
const int COLUMNS = 64;     // until a row repeats

// Arcs, bars, a disc in a ring, chevrons or half a disc, on a tile that runs from -0.5 to 0.5.
float emblem(vec2 point, float kind, float pixel) {
    float count = round(detail), duty = 0.3 + 0.08 * reaction * sway(0.25 * mid_time), pitch = count / (2.0 * MARGIN);
    float kick = reaction * energy * pulse(beat), radius = length(point), arc = length(point + MARGIN);
    float quadrant = fill(abs(arc - MARGIN - 0.03) - MARGIN + 0.01, pixel);
    if (kind < 0.3) return stripes(arc * pitch + 0.5 * duty, duty, pixel * pitch) * quadrant;
    if (kind < 0.5) return stripes(point.x * pitch + 0.5 * count + 0.5, duty, pixel * pitch);
    if (kind < 0.7) return max(fill(radius - 0.18 - 0.11 * kick, pixel), fill(abs(radius - 0.43) - 0.008, pixel));
    if (kind < 0.85) return stripes((abs(point.x) + point.y) * 0.7 * pitch, duty, pixel * pitch);
    return fill(max(radius - MARGIN, point.y), pixel);
}

void main() {
    float zoom = 0.5 * ROWS / scale, pixel = pixel_width(resolution) * zoom;
    vec2 grid = centred(resolution) * zoom + 0.5;
    float row = floor(grid.y), way = 2.0 * mod(row, 2.0) - 1.0;
    float shunts = 0.25 * stepped(0.25 * beat + 0.25 * mod(row, 4.0), 0.2);
    grid.x += way * (mod(0.04 * phase, float(COLUMNS)) + mod(shunts, float(COLUMNS)));

    ivec2 tile = ivec2(int(floor(grid.x)) & (COLUMNS - 1), row);
    vec2 point = fract(grid) - 0.5;
    float lines = filament(0.5 - max(abs(point.x), abs(point.y)), 0.004, pixel);
    for (int level = 0; level < 2; level++) {
        if (hash(tile + 91) >= (shape + 0.5 * reaction * build) / float(1 + 2 * level)) break;
        tile = 2 * tile + ivec2(step(0.0, point)) + 300;
        point = fract(2.0 * point) - 0.5;
        pixel *= 2.0;
    }

    // Each tile turns on one beat in four, and gets a new sign every sixteen, which opens like a shutter.
    vec3 habit = hash3(tile);
    float own_beat = beat + floor(16.0 * habit.x), age = mod(own_beat, 16.0);
    vec3 dice = hash3(tile + ivec2(0, 977 * int(floor(own_beat / 16.0))));
    vec2 spun = rotation(0.25 * TAU * (stepped(0.25 * age, 0.15) + floor(4.0 * dice.z))) * point;
    float open = eased(2.0 * min(age, 16.0 - age)) * smoothstep(0.0, 0.03, density + 0.4 * reaction * drop - dice.y);
    float frame = max(max(abs(point.x), abs(point.y)), max(abs(spun.x), abs(spun.y)));
    float white = emblem(spun, dice.x, pixel) * fill(frame - (MARGIN + pixel) * open + pixel, pixel);

    float blink = min(reaction * high_hit * 2.0 * pulse(0.5 * high_time + habit.y), 1.0);
    vec2 arm = vec2(0.035 + 0.09 * blink, 0.008);
    white = max(white, (1.0 - open) * fill(min(box(point, arm), box(point, arm.yx)), pixel));

    Rig tints = inks(master_palette, hue);
    vec3 ink = habit.z < 0.3 ? tints.shade : tints.light;
    colour = vec4(max(ink * white, 1.5 * glow * lines), 1.0);
}
