#version 330 core
// A ring of fire in a mirror. Its flames are blown outwards through eddies, and leave trails as they cool.
// The kick throws off a hotter ring, the mids stir the eddies, and the hats flare the cinders.
// memory = 3
#include "rig.glsl"
#include "shapes.glsl"
#include "stars.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform sampler2D previous;  // its alpha holds the heat
uniform float high_hit, mid_time, high_time, beat, energy, build, drop;

uniform float phase;     // integral of speed = 1 [-4, 4]
uniform float scale;     // = 1 [0.4, 2] log the ring
uniform float shape;     // = 0.5 [0, 1] the strength of the eddies
uniform float detail;    // = 6 [1.5, 18] log how finely the flames divide
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.5 [0, 1] fire between the veins
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float trails;    // = 0.85 [0.3, 1] how long they last
uniform vec3 shade;      // = #6018ff nearly cold
uniform vec3 light;      // = #ffb030 hot
uniform vec3 accent;     // = #ff2828 cooling

out vec4 colour;

const float LONGEST = 150.0;  // ticks until any heat is gone
const float RING = 0.24;
const int EDDIES = 5;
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
    float blast = 1.1 + reaction * (0.8 * energy * pulse(beat) + drop - 0.3 * build);
    vec2 outwards = min(corner(resolution), 2.2) * point / (length(point) + 0.25) + vec2(0.0, 0.25 * min(point.x, 1.0));
    return 0.026 * shape * sum * min(length(point) / scale, 1.0) + 0.0105 * blast * outwards;
}

// The heat that the ring gives off.
float burner(vec2 point) {
    float radius = length(point) + 1e-4, kick = min(reaction * energy, 1.0) * pulse(beat);
    float tongues = tiled_noise(detail * point / radius + vec2(carried(0.6 * phase), 0.0));
    return bell(max(radius - RING * scale, 0.0), 0.13) * mix(0.45 + 0.55 * tongues, 1.0, 0.35 * kick);
}

void main() {
    vec2 point = centred(resolution);
    point.x = abs(point.x);
    float before = textureLod(previous, 0.5 + 0.5 * (point - wind(point)) / corner(resolution), 0.0).a;
    float heat = max(before - 1.0 / (trails * LONGEST), burner(point));

    Rig lamps = rig(master_palette, shade, light, accent, hue);
    // Flame shines where its heat changes fastest, as smoke does where it is seen edge on.
    float change = length(vec2(dFdx(before), dFdy(before))), steep = change / pixel_width(resolution);
    float sheet = steep * steep / (steep * steep + 9.0), count = 8.0 + detail;
    float veins = filament(from_whole(count * heat), 0.035, count * change + 1e-5);
    vec3 tint = mix(lamps.shade, lamps.accent, smoothstep(0.2, 0.5, heat));
    tint = mix(tint, lamps.light, smoothstep(0.5, 0.85, heat));
    vec3 lit = tint * smoothstep(0.0, 0.4, heat) * (2.0 * veins + 2.5 * sheet * (0.3 + heat));
    lit += tint * 10.0 * glow * glow * pow(heat, 9.0 - 6.0 * glow);
    float pixel = pixel_width(resolution), rim = length(point) - RING * scale;
    vec2 cinders = 9.0 * point - mod(phase * vec2(0.5, 0.9), 4096.0);
    lit += lamps.light * stars(cinders, 9.0 * pixel, 0.4 * high_time, 2.0 * reaction * high_hit);
    lit = lit * fill(-rim, pixel) + (lamps.light + 0.3) * 9.0 * filament(rim, 0.006, pixel);
    colour = vec4(exposed(lit).rgb, heat);
}
