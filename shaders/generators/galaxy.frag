#version 330 core
// A tilted galaxy: stars crowd along logarithmic spirals, with lanes of dust between them.
// The kick swells the core, the mids light the arms, and the hats flare the stars.
#include "rig.glsl"
#include "stars.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float bass, mid, high_hit, high_time, beat, energy, build, drop;

uniform float phase;     // integral of speed = 1 [-6, 6]
uniform float scale;     // = 1 [0.5, 2.5] log
uniform float shape;     // = 0.5 [0, 1] how tightly the arms wind
uniform float detail;    // = 0.6 [0, 1] how many stars
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.5 [0, 1] the gas between the stars
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float tilt;      // = 0.65 [0, 1] from face on to nearly edge on
uniform vec3 shade;      // = #3468ff the arms
uniform vec3 light;      // = #ff9c68 the core

out vec4 colour;

const int LAYERS = 3;
const float ARMS = 2.0;

// One layer of stars in the disc. `to_screen` keeps them round however the disc leans.
float swarm(vec2 disc, mat2 to_screen, float cells, float crowd, float pixel, int seed) {
    vec2 grid = disc * cells;
    vec3 dice = hash3(ivec2(floor(grid)) + 517 * seed);
    vec2 offset = fract(grid) - 0.25 - 0.5 * dice.xy;
    float flare = reaction * high_hit * pulse(0.3 * high_time + 9.0 * dice.x);
    float there = smoothstep(dice.z, dice.z + 0.3, crowd);
    float star = filament(length(to_screen * offset), 0.015 + 0.03 * dice.y * dice.y, pixel * cells);
    vec2 border = smoothstep(0.3, 0.5, abs(fract(grid) - 0.5));
    return there * star * (1.0 - max(border.x, border.y)) * (4.0 + 14.0 * flare);
}

void main() {
    vec2 reach = corner(resolution), point = centred(resolution);
    float size = scale * (0.55 + 0.5 * max(reach.x, reach.y)) * (1.0 + reaction * (0.2 * drop - 0.2 * build));
    float pixel = pixel_width(resolution) / size, squash = 1.0 - 0.75 * tilt;
    float diagonal = atan(reach.y, reach.x);
    vec2 view = rotation(0.1 * sway(0.011 * phase) - diagonal * min(diagonal, 1.0)) * point / size;

    mat2 spin = rotation(turned(0.016 * phase));
    mat2 to_screen = mat2(1.0, 0.0, 0.0, squash) * transpose(spin);
    vec2 disc = spin * vec2(view.x, view.y / squash);
    float radius = length(disc) + 1e-4;
    float wind = (1.2 + 3.6 * shape) * log(radius + 0.08);
    vec2 swirled = rotation(0.45 * wind) * disc;
    float cloud = 0.5 * value_noise(6.0 * swirled) + 0.32 * value_noise(17.0 * swirled);
    cloud += 0.18 * value_noise(47.0 * disc);

    float spiral = ARMS * (atan(disc.y, disc.x + 1e-6) + wind) + 2.6 * cloud;
    float arm = 0.5 + 0.5 * cos(spiral);
    float dust = smoothstep(0.3, 1.0, sin(spiral)) * smoothstep(0.05, 0.3, radius);
    float body = bell(radius, 1.7);
    float wave = bell(radius - 1.6 * fract(0.5 * beat), 0.25) * min(4.0 * fract(0.5 * beat), 1.0);
    float gas = arm * arm * arm * body * body * cloud * cloud * (1.0 + reaction * (1.2 * mid + 1.5 * energy * wave));
    float bulge = length(vec2(view.x, view.y / mix(squash, 1.0, 0.35)));
    float swell = 1.0 + reaction * (0.55 * bass + 0.6 * build + drop);
    float core = 5.0 * halo(bulge, 0.04 * swell) * bell(bulge, 0.75);

    Rig lamps = rig(master_palette, shade, light, shade.bgg, hue);
    vec3 cool = lamps.shade, warm = lamps.light;
    vec3 lit = (mix(cool, warm, halo(radius, 0.22)) * gas * (0.8 + 6.0 * glow) + warm * core) * (1.0 - 0.85 * dust);
    lit += lamps.accent * gas * 4.0 * smoothstep(0.62, 0.85, cloud);
    float crowd = (0.3 + 1.6 * detail) * (0.12 + arm * arm) * body;
    for (int n = 0; n < LAYERS; n++) {
        lit += mix(cool, vec3(1.0), 0.35) * swarm(disc, to_screen, 11.0 + 14.0 * float(n), crowd, pixel, n);
    }
    lit += 0.5 * stars(9.0 * point, 9.0 * pixel * size, 0.3 * high_time, reaction * high_hit);
    colour = exposed(lit);
}
