#version 330 core
// A flight through neon gates, each turned a little further than the last, along a track that winds.
// The kick sends a charge down the tunnel, the mids wring it, and the hats throw sparks past the camera.
#include "motion.glsl"
#include "rig.glsl"
#include "shapes.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float bass, high_hit, mid_time, beat, energy, build, drop;

uniform float phase;     // integral of speed = 1 [-5, 5] gates a second
uniform float scale;     // = 1 [0.5, 2] log
uniform float shape;     // = 3 [3, 8] sides
uniform float detail;    // = 18 [6, 24] gates in sight
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.45 [0, 1]
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float twist;     // = 0.4 [0, 1] the turn from one gate to the next
uniform vec3 shade;      // = #ff1478
uniform vec3 light;      // = #14c8ff

out vec4 colour;

const float SPACING = 0.2;  // between gates, whose sides are 1 from the track
const float LANES = 90.0;   // of sparks, round the tunnel

// Streaks that rush outwards, one in each lane.
float sparks(float angle, float radius, float pixel) {
    float lane = angle / TAU * LANES;
    vec3 dice = hash3(ivec2(mod(round(lane), LANES), 5));
    float along = fract(0.3 / radius * (0.5 + dice.y) + fract(0.35 * phase) + dice.x);
    float streak = bell(along - 0.1, 0.07 + 0.015 * reaction * build) * smoothstep(0.15, 0.7, radius);
    float line = filament(from_whole(lane) * radius * TAU / LANES, 0.002, pixel);
    return streak * line * (1.0 + 7.0 * reaction * high_hit * dice.z);
}

void main() {
    vec2 reach = corner(resolution);
    float punch = 0.09 * energy * pulse(beat) + 0.3 * drop - 0.25 * build;
    float lens = scale * 0.45 * sqrt(max(reach.x, reach.y)) * (1.0 + reaction * punch);
    vec2 point = centred(resolution);
    float pixel = pixel_width(resolution);
    vec2 bend = 0.3 * vec2(sway(0.031 * phase), 0.6 * sway(0.023 * phase + 0.3));
    point -= bend * halo(length(point), 1.0);
    float radius = length(point) + 1e-4, angle = atan(point.x, point.y + 1e-6) + turned(0.011 * phase);

    float sector = TAU / round(shape), kick = reaction * energy * (0.4 + 0.6 * bass);
    float wring = twist * 0.3 * sway(0.04 * mid_time + 0.15) + 0.08 * reaction * build;
    vec2 amounts = vec2(0.0);
    for (float n = 0.0; n < detail; n++) {
        float ahead = n + 1.0 - fract(phase), size = lens / (SPACING * ahead + 0.02);
        float charge = kick * bell(ahead - 1.0 - 16.0 * fract(beat), 3.0);
        float side = sector * from_whole((angle + wring * ahead) / sector), square = side * side;
        float cosine = 1.0 - square * (0.5 - square * 0.0405);  // close enough within half a sector
        float gap = radius * cosine - size * (0.6 + 0.03 * charge);
        float fade = bell(ahead, detail) * smoothstep(0.0, 1.5, ahead);
        float tube = 5.0 * filament(gap, 0.007 * size, pixel);
        tube += 0.3 * glow * halo(gap, 0.05 * size) * bell(gap, 0.5 * size);
        float accent = step(mod(n + floor(phase), 4.0), 0.5);
        amounts += fade * tube * (1.0 + 2.0 * charge) * vec2(1.0 - accent, accent);
    }

    Rig lamps = rig(master_palette, shade, light, turn_hue(shade, -0.17), hue);
    vec3 lit = amounts.x * mix(lamps.shade, lamps.accent, halo(radius, 0.3)) + amounts.y * lamps.light;
    lit += mix(lamps.light, vec3(1.0), 0.3) * 2.0 * sparks(angle, radius, pixel);
    lit += lamps.light * 3.0 * halo(radius, 0.015 + 0.03 * reaction * (build + drop)) * bell(radius, 0.8);
    colour = exposed(lit);
}
