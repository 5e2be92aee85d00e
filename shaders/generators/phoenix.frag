#version 330 core
// Embers that circle in a mirror. Their trails are blown outwards through eddies, and cool as they go.
// The kick throws off a ring of fire, the mids stir the eddies, and the hats flare the embers.
// memory = 2.5
#include "motion.glsl"
#include "rig.glsl"
#include "shapes.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform sampler2D previous;  // its alpha holds the heat
uniform float high_hit, mid_time, high_time, beat, energy, build, drop;

uniform float phase;     // integral of speed = 1 [-4, 4]
uniform float scale;     // = 1 [0.4, 2] log the embers' orbits
uniform float shape;     // = 0.5 [0, 1] the strength of the eddies
uniform float detail;    // = 5 [1, 9] embers on each side
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.5 [0, 1] fire between the veins
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float trails;    // = 0.7 [0.2, 1] how long they last
uniform vec3 shade;      // = #6018ff nearly cold
uniform vec3 light;      // = #ffb030 hot
uniform vec3 accent;     // = #ff2828 cooling

out vec4 colour;

const float LONGEST = 150.0;  // ticks until any heat is gone
const int EDDIES = 4;
const mat2 NEXT_WAY = mat2(-0.42, 0.9075, -0.9075, -0.42);

// How far the air moves in a tick. Each eddy is a shear, so it stirs without crowding.
vec2 wind(vec2 point) {
    vec2 sum = vec2(0.0), way = vec2(0.6, 0.8);
    float frequency = 3.0;
    for (int n = 0; n < EDDIES; n++) {
        float shear = sin(frequency * dot(point + 0.2 * sum, way) + turned((0.05 + 0.04 * float(n)) * mid_time));
        sum += vec2(-way.y, way.x) * shear * inversesqrt(frequency);
        way = NEXT_WAY * way;
        frequency *= 1.9;
    }
    sum.x *= min(5.0 * point.x, 1.0);
    float blast = 1.0 + reaction * (1.2 * energy * pulse(beat) + 2.0 * drop - 0.45 * build);
    return 0.014 * shape * sum + 0.011 * blast * corner(resolution) * point / (length(point) + 0.25);
}

// The heat of the embers.
float embers(vec2 point) {
    float heat = 0.0, orbit = 0.5 * scale * (1.0 - 0.25 * reaction * build);
    for (float n = 0.0; n < round(detail); n++) {
        vec2 turns = phase * (0.06 + 0.09 * fract(n * vec2(0.618, 0.414) + vec2(0.3, 0.7))) + n * vec2(0.21, 0.37);
        vec2 place = orbit * sin(TAU * fract(turns));
        float size = 0.07 * (1.0 + 0.7 * reaction * high_hit * pulse(0.5 * high_time + 0.3 * n));
        heat = max(heat, bell(length(point - vec2(abs(place.x), place.y)), size));
    }
    return heat;
}

void main() {
    vec2 point = centred(resolution);
    point.x = abs(point.x);
    float before = textureLod(previous, 0.5 + 0.5 * (point - wind(point)) / corner(resolution), 0.0).a;
    float kick = min(reaction * energy, 1.0) * bell(fract(beat), 0.35);
    float ring = bell(length(point) - 0.2 * scale, 0.05) * (0.45 + 0.55 * kick);
    float heat = max(before - 1.0 / (trails * LONGEST), max(embers(point), ring));

    Rig lamps = rig(master_palette, shade, light, accent, hue);
    float bands = 9.0 * heat, veins = filament(from_whole(bands), 0.06, fwidth(bands) + 1e-5);
    vec3 tint = mix(mix(lamps.shade, lamps.accent, smoothstep(0.15, 0.5, heat)), lamps.light, smoothstep(0.5, 0.85, heat));
    vec3 lit = tint * (3.0 * veins * smoothstep(0.03, 0.3, heat) + (0.3 + 5.0 * glow) * heat * heat * heat * (0.2 + heat));
    colour = vec4(exposed(lit).rgb, heat);
}
