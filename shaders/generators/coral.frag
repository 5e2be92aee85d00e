#version 330 core
// Reaction and diffusion in a kaleidoscope: each place excites its close neighbours and holds back those further off.
// Rings of bare ground drift outwards with the growth. Nothing crosses them, which is why it forgets.
// The kick lights a wave in the ridges, the mids fatten them, and the hats catch their highlights.
// memory = 5
#include "motion.glsl"
#include "rig.glsl"
#include "shapes.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform sampler2D previous;  // its alpha holds the chemical
uniform float time, mid, high_hit, mid_time, beat, energy, build, drop;

uniform float phase;     // integral of speed = 1 [-6, 6]
uniform float scale;     // = 1 [0.5, 1.5] log the width of a ridge
uniform float shape;     // = 0 [-1, 1] from spots, through a maze, to a net
uniform float detail;    // = 6 [3, 12] mirrors
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.3 [0, 1] light between the ridges
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float relief;    // = 0.6 [0, 1] from flat to glossy
uniform vec3 shade;      // = #0848e0 the old growth
uniform vec3 light;      // = #e8ff58 the young growth
uniform vec3 accent;     // = #08e8a0

out vec4 colour;

const int TAPS = 8;
const float RING_S = 3.0;  // from one bare ring to the next
const float PACE = 0.6;    // the share of that time which a ring takes to reach the corners

// From -1 to 1.
float chemical(vec2 point) {
    vec2 uv = 0.5 + 0.5 * (resolution.y > resolution.x ? point.yx : point) / corner(resolution);
    return 2.0 * textureLod(previous, 2.0 * abs(fract(0.5 * uv + 0.5) - 0.5), 0.0).a - 1.0;
}

void main() {
    vec2 point = centred(resolution);
    if (resolution.y > resolution.x) point = point.yx;
    float pixel = pixel_width(resolution), radius = length(point) + 1e-4, far = length(corner(resolution));
    float sector = TAU / round(detail), angle = sector * from_whole(atan(point.y, point.x + 1e-6) / sector);
    point = radius * rotation(angle)[0];
    float kick = reaction * energy * pulse(beat);
    vec2 upstream = point * (1.0 - (0.0016 + 0.003 * kick + 0.006 * reaction * drop) / (radius + 0.3));

    // The near ring of neighbours excites, and the far one holds back.
    float reach = 0.055 * scale * (0.6 + 0.5 * min(radius, 1.4)) * (1.0 - 0.2 * reaction * build);
    float near = 0.0, wide = 0.0;
    vec2 way = point / radius, slope = vec2(0.0);
    for (int n = 0; n < TAPS; n++) {
        float close = chemical(upstream + 0.35 * reach * way);
        near += close / float(TAPS);
        slope += close * way / float(TAPS);
        wide += chemical(upstream + reach * way) / float(TAPS);
        way = rotation(TAU / float(TAPS)) * way;
    }

    float age = fract(fract(time / RING_S) - PACE * radius / far);
    float bare = (1.15 * reach + 2.0 * pixel + 0.04) * PACE / far;
    float alive = smoothstep(bare, bare + 0.01, age) * (1.0 - smoothstep(0.99, 1.0, age));
    float seed = tiled_noise(0.9 * point / (0.055 * scale) + carried(0.5 * phase)) - 0.5;
    float bias = 0.35 * shape + 0.12 * reaction * (mid - 0.5) + 0.1 * sway(0.4 * radius - fract(0.1 * mid_time));
    float push = 2.0 * (near - 0.9 * wide) + bias + (0.45 + 2.5 * bell(age - 0.06, 0.1)) * seed;
    float now = mix(chemical(upstream), push * inversesqrt(1.0 + push * push), 0.4) * alive;

    Rig lamps = rig(master_palette, shade, light, accent, hue);
    float ridge = fill(0.15 - now, 0.08 + fwidth(now)), outer = radius / far;
    vec3 normal = normalize(vec3(-4.0 * relief * slope, 1.0));
    float facing = max(dot(normal, normalize(vec3(-point / radius, 1.2))), 0.0);
    float wave = reaction * energy * bell(outer - 1.1 * fract(beat), 0.2);
    vec3 tint = mix(lamps.light, lamps.accent, smoothstep(0.05, 0.35, outer));
    tint = mix(tint, lamps.shade, smoothstep(0.35, 0.7, outer));
    vec3 lit = tint * (0.04 + 2.6 * facing * facing * facing) * bell(outer, 1.7) * (1.0 + 1.5 * wave);
    lit += pow(facing, 40.0) * (0.6 + 2.0 * reaction * high_hit) * lamps.light;
    vec3 gloom = lamps.shade * 0.5 * glow * glow * bell(outer, 1.0);
    gloom += lamps.shade * 6.0 * glow * filament(age - 0.018, 0.002, PACE * pixel / far);
    colour = vec4(mix(exposed(gloom), exposed(lit), ridge).rgb, 0.5 + 0.5 * now);
}
