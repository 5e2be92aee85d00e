#version 330 core
// A shell bursts on every beat, and its sparks slow, droop and die.
// The kick flashes each new shell, the mids lengthen the tails, and the hats make the old sparks crackle.
#include "rig.glsl"
#include "shapes.glsl"
#include "stars.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float mid, high_hit, high_time, beat, energy, build, drop;

uniform float phase;     // integral of speed = 1 [-6, 6] the wind, which also turns the shells
uniform float scale;     // = 1 [0.45, 2] log
uniform float shape;     // = 0.4 [0, 1] how far the sparks droop
uniform float detail;    // = 60 [14, 110] log sparks in a ring
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.4 [0, 1] lit smoke
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float tails;     // = 0.6 [0.1, 1] their length
uniform vec3 shade;      // = #ff2858
uniform vec3 light;      // = #ffac48
uniform vec3 accent;     // = #3880ff

out vec4 colour;

const int SHELLS = 5;  // in the air at once, so each lives as many beats

// One ring of sparks. `lane` counts them round the shell, and `radius` is 1 where the fastest have got to.
float sparks(float lane, float radius, float width, float pixel, float age, ivec2 seed) {
    vec3 dice = hash3(seed);
    // Sparks on a sphere crowd towards its outline.
    float head = 1.0 - 0.6 * dice.x * dice.x, behind = (head - radius) / head;
    float trail = tails * (0.9 + 0.25 * reaction * mid) * (1.0 - 0.5 * age);
    float tail = max(1.0 - behind / trail, 0.0) * smoothstep(-0.02, 0.01, behind);
    float gap = (fract(lane) - 0.3 - 0.4 * dice.y) * width;
    float crackle = 1.0 + 5.0 * reaction * high_hit * age * pulse(0.7 * high_time + dice.z);
    float heat = tail * tail * (1.0 + 4.0 * bell(behind, 0.06) * crackle);
    return heat * filament(gap, 0.001 + 0.0025 * tail * tail, pixel) * bell(1.0 - 2.0 * fract(lane), 1.3);
}

void main() {
    vec2 point = centred(resolution), reach = corner(resolution);
    float pixel = pixel_width(resolution), count = round(detail);
    Rig lamps = rig(master_palette, shade, light, accent, hue);
    float smoke = tiled_noise(2.5 * point + vec2(carried(0.2 * phase), 0.0));

    vec3 lit = vec3(0.4 * stars(9.0 * point, 9.0 * pixel, 0.3 * high_time, 0.0));
    for (int n = 0; n < SHELLS; n++) {
        int shell = int(floor(beat)) - n;
        float age = (fract(beat) + float(n)) / float(SHELLS), left = 1.0 - age;
        vec3 dice = hash3(ivec2(shell, 11));
        // Each bar opens with a great shell in the middle, and the rest go to either side.
        float great = float((shell & 3) == 0), side = float(2 * (shell >> 1 & 1) - 1) * (0.35 + 0.4 * dice.x);
        vec2 spot = vec2(side, 1.0 * dice.y - 0.4) * (1.0 - great) + vec2(0.0, 0.1 * great);
        vec2 centre = (reach.x < reach.y ? spot.yx : spot) * reach * (1.0 - 0.4 * reaction * build);
        float size = scale * (0.62 + 0.3 * dice.z + 0.45 * great) * (1.0 + reaction * (0.15 * energy + 0.5 * drop));
        float grown = size * (0.02 + age * (0.3 + 0.8 / (age + 0.09)));

        vec2 offset = point - centre;
        offset.y += shape * age * (0.15 * age + 0.45 * min(dot(offset, offset) / grown, 1.5 * grown));
        float radius = length(offset) + 1e-4, around = atan(offset.y, offset.x + 1e-6) / TAU;
        float lane = fract(around + fract(0.004 * phase) + dice.x) * count, width = TAU * radius / count;
        float outer = sparks(lane, radius / grown, width, pixel, age, ivec2(lane, shell));
        lane = mod(lane + 0.5, count);
        float inner = sparks(lane, 1.7 * radius / grown, width, pixel, age, ivec2(lane + 99.0, shell));

        vec3 tint = great > 0.0 ? lamps.light : (shell & 1) == 0 || dice.z > 0.6 ? lamps.shade : lamps.accent;
        vec3 heart = great > 0.0 ? lamps.shade : lamps.light;
        float flash = (0.3 + reaction * energy) * 14.0 * bell(age, 0.2) * halo(radius, 0.025) * bell(radius, 0.6);
        lit += left * left * (15.0 * (outer * tint + inner * heart) + flash * lamps.light);
        lit += tint * left * left * 0.2 * glow * smoke * bell(radius, 1.2 * grown);
    }
    colour = exposed(lit);
}
