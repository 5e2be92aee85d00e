#version 330 core
// Lightning from a charged sphere. Each arc forks, and creeps round until it strikes afresh.
// The kick strikes new arcs, the mids make them writhe, and the hats crackle on the sphere.
#include "motion.glsl"
#include "rig.glsl"
#include "shapes.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float bass, high_hit, mid_time, high_time, beat, energy, build, drop;

uniform float phase;     // integral of speed = 1 [-5, 5]
uniform float scale;     // = 1 [0.35, 1.8] log the sphere
uniform float shape;     // = 0.55 [0, 1] how jagged the arcs are
uniform float detail;    // = 4 [2, 7] arcs in each strike
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.45 [0, 1]
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float swirl;     // = 0 [-1, 1] bends the arcs round
uniform vec3 shade;      // = #5828ff the air
uniform vec3 light;      // = #70c8ff the arcs
uniform vec3 accent;     // = #ff30b0 the sphere

out vec4 colour;

const int STRIKES = 3;  // alight at once, so each lasts as many beats

// Straight pieces between random heights, from -0.5 to 0.5.
float zigzag(float x, int seed) {
    ivec2 ends = (int(floor(x)) + ivec2(0, 1)) & (NOISE_PERIOD - 1);
    return mix(hash(ivec2(ends.x, seed)), hash(ivec2(ends.y, seed)), fract(x)) - 0.5;
}

// The cores and the glow of one strike's arcs, each of which keeps to its own sector.
vec2 strike(float around, float radius, float height, int number, float pixel) {
    float count = round(detail), sector = fract(around + 0.382 * float(number & 255) / count) * count;
    int seed = 8 * number + int(sector);
    float writhe = carried(0.9 * mid_time), room = TAU * radius / count, across = (fract(sector) - 0.5) * room;
    float jag = (0.25 + 1.3 * shape) * height / (height + 0.35) * min(4.0 / count, 1.0);
    float broad = zigzag(2.6 * height - writhe, seed), middling = zigzag(9.0 * height + writhe, seed);
    float fine = zigzag(31.0 * height - 3.0 * writhe, seed);
    float gap = across - jag * (0.42 * broad + 0.15 * middling + 0.05 * fine);

    vec3 dice = hash3(ivec2(seed, 77));
    float past = max(height - 0.15 - 0.5 * dice.x, 0.0), way = sign(dice.y - 0.5), twig = max(past - 0.25, 0.0);
    float fork = gap - way * 0.4 * past + jag * min(3.0 * past, 1.0) * (0.25 * middling - 0.1 * fine);
    float other = gap + way * 0.5 * twig + jag * min(3.0 * twig, 1.0) * (0.3 * middling + 0.04 * fine);
    float core = filament(gap, 0.003 + 0.004 * dice.z, pixel);
    core += 0.6 * filament(fork, 0.0025, pixel) * bell(past, 1.1);
    core += 0.5 * filament(other, 0.002, pixel) * bell(twig, 0.9);
    float air = halo(gap, 0.035) + 0.4 * halo(fork, 0.025) * bell(past, 1.1);
    return vec2(core, air) * bell(across / room, 0.5);
}

void main() {
    vec2 point = centred(resolution);
    float pixel = pixel_width(resolution), radius = length(point) + 1e-4;
    float size = 0.28 * scale * (1.0 + reaction * (0.1 * energy * pulse(beat) + 0.7 * build));
    float height = max(radius - size, 0.0), around = atan(point.y, point.x + 1e-6) / TAU;
    float reach = length(corner(resolution)) * (1.5 + reaction * (drop - 0.5 * build));

    vec2 amounts = vec2(0.0);
    for (int n = 0; n < STRIKES; n++) {
        int number = int(floor(beat)) - n;
        float age = (fract(beat) + float(n)) / float(STRIKES);
        float fresh = 3.0 * energy * pulse(age) * pulse(age) + 2.0 * drop;
        float strength = (1.0 - age) * (1.2 - age) * (1.0 + reaction * fresh);
        float turn = around + fract(0.012 * phase) + 0.15 * swirl * height;
        strength *= bell(height, reach * min(0.2 + 14.0 * age, 1.0));
        amounts += strength * strike(turn, radius, height, number, pixel);
    }

    vec2 skin = point / size;
    float rim = min(dot(skin, skin), 1.0);
    skin *= 5.0 / (1.0 + sqrt(1.0 - rim));
    float veins = tiled_noise(skin + carried(0.5 * high_time)) - tiled_noise(1.7 * skin.yx - carried(0.4 * phase));
    float crackle = 3.0 * filament(veins, 0.03, 5.0 * pixel / size) * (1.0 + 3.0 * reaction * high_hit);

    Rig lamps = rig(master_palette, shade, light, accent, hue);
    vec3 air = mix(lamps.shade, lamps.accent, halo(height, 0.15));
    vec3 outside = 7.0 * amounts.x * lamps.light + air * (0.1 + 1.2 * glow) * amounts.y;
    outside += air * glow * (1.0 + reaction * bass) * halo(height, 0.06) * bell(height, 1.2);
    vec3 inside = lamps.accent * (1.5 * rim * rim * rim + crackle * rim) + 0.5 * crackle * (1.0 - rim) * lamps.light;
    vec3 lit = mix(outside, inside, fill(radius - size, pixel));
    colour = exposed(lit + 5.0 * lamps.light * filament(radius - size, 0.005, pixel));
}
