#version 330 core
// Drops of liquid metal that meet and part, mirroring a studio of coloured lamps.
// The kick swells the middle drop, the mids ripple the skin, and the hats catch the highlights.
#include "motion.glsl"
#include "rig.glsl"
#include "shapes.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float mid, high_hit, mid_time, beat, energy, build, drop;

uniform float phase;     // integral of speed = 1 [-5, 5]
uniform float scale;     // = 1 [0.5, 1.7] log
uniform float shape;     // = 0.35 [0, 1.6] how much the skin ripples
uniform float detail;    // = 11 [2, 16] drops
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.4 [0, 1] rings in the dark around the metal
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float scatter;   // = 0.75 [0.2, 1.1] how far the drops roam
uniform vec3 shade;      // = #ff2890 the lamp below
uniform vec3 light;      // = #38b8ff the lamp above

out vec4 colour;

const float BLEND = 0.13;  // the distance over which two drops run together

// A drop's weight falls with the square of the distance, as a bell. Returns its gradient and then itself.
vec3 weight(vec2 offset, float radius) {
    float falloff = 1.0 / (radius * BLEND * 2.0 + 0.02);
    return exp((radius * radius - dot(offset, offset)) * falloff * 0.8) * vec3(-1.6 * falloff * offset, 1.0);
}

// The log of the summed weights: 0 at the shore and rising inland. Returns its gradient and then itself.
vec3 pool(vec2 point) {
    vec2 roam = corner(resolution) * scatter * (1.0 + reaction * (0.4 * drop - 0.4 * build));
    vec3 sum = weight(point, 0.42 + reaction * 0.07 * energy * pulse(beat)) + vec3(0.0, 0.0, 1e-20);
    for (float n = 0.0; n < detail; n++) {
        vec2 pace = 0.02 + 0.035 * fract(n * n * vec2(0.414, 0.732) + vec2(0.2, 0.6));
        vec2 turns = phase * pace + n * vec2(0.382, 0.27);
        float radius = 0.13 + 0.2 * fract(0.618 * n + 0.9);
        sum += min(detail - n, 1.0) * weight(point - roam * sin(TAU * fract(turns)), radius);
    }
    return vec3(sum.xy / sum.z, log(sum.z));
}

// What a mirror sees in a direction: a sky lamp, a floor lamp, a warm horizon and two white strips.
vec3 studio(vec3 way, Rig lamps) {
    way.xy = rotation(0.4 + 0.5 * sway(0.02 * phase)) * way.xy;
    float soft = 0.02 + fwidth(way.y), level = way.y + 0.15 * sin(4.0 * way.x);
    vec3 lit = lamps.light * smoothstep(0.0, soft, level - 0.12) * (0.02 + 3.0 * bell(level - 0.05, 0.5));
    lit += lamps.shade * (2.2 * bell(level + 0.95, 0.45) + 0.1 * bell(level + 0.7, 0.7));
    lit += lamps.accent * 2.5 * filament(level + 0.3, 0.025, soft);
    float strip = fill(box(vec2(abs(way.x) - 0.62, way.y - 0.4), vec2(0.005, 0.22)) - 0.035, soft);
    return lit + strip * smoothstep(0.0, 0.7, way.z) * (1.2 + 3.0 * reaction * high_hit);
}

void main() {
    vec2 point = centred(resolution) / scale;
    float pixel = pixel_width(resolution) / scale;
    vec3 field = pool(point);
    float steep = length(field.xy) + 1e-4, shore = -field.z / steep;

    vec2 wave = 7.0 * point + vec2(turned(0.16 * mid_time), turned(0.07 * phase));
    vec2 ripple = sin(wave + 1.5 * sin(wave.yx)) * (shape + reaction * (0.05 * mid + 0.4 * build));
    float dome = sqrt(max(field.z, 0.0) + 1e-4);
    vec3 normal = normalize(vec3(-0.2 * field.xy + 0.25 * dome * ripple, dome));
    float grazing = 1.0 - normal.z;
    Rig lamps = rig(master_palette, shade, light, turn_hue(shade, 0.14), hue);
    vec3 metal = studio(reflect(vec3(0.0, 0.0, -1.0), normal), lamps) + 2.0 * grazing * grazing * grazing * lamps.light;

    float away = sqrt(max(-field.z, 0.0) + 0.5), rings = 2.2 * away - fract(0.5 * beat);
    float ring = filament(from_whole(rings), 0.02, 1.1 * steep * pixel / away) * bell(away, 4.0);
    vec3 dark = lamps.shade * glow * (2.5 * ring + 0.04 * bell(away, 2.0));
    colour = mix(exposed(dark), exposed(metal), fill(shore, pixel));
}
