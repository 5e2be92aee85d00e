#version 330 core
// Curtains of polar light over mountains, and again in a lake.
// The kick lights the hems, the mids raise the rays, and the hats flare the stars.
#include "rig.glsl"
#include "shapes.glsl"
#include "stars.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float bass, mid, high_hit, mid_time, high_time, build, drop;

uniform float phase;     // integral of speed = 1 [-4, 4]
uniform float scale;     // = 1 [0.4, 2.5] log
uniform float shape;     // = 0.5 [0, 1] how far the curtains wind
uniform float detail;    // = 0.6 [0, 1] from a haze to sharp rays
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.4 [0, 1] light in the air
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float horizon;   // = 0.25 [0, 0.6] the lake's share of the picture
uniform vec3 shade;      // = #8a24ff the tops of the rays
uniform vec3 light;      // = #14ff9c the hems

out vec4 colour;

const int CURTAINS = 3;
const float ZENITH = 5.0;  // the height at which the rays would meet

// The light of one curtain, as amounts of `light` and of `shade`.
vec2 curtain(vec2 sky, int n) {
    float depth = float(n);
    float along = sky.x / (ZENITH + 1.0 - min(sky.y, ZENITH)) * ZENITH * (1.0 + 0.3 * depth);
    float wind = along * 1.3 + turned(phase * (0.021 - 0.017 * depth)) + 2.3 * depth;
    float fold = sin(2.3 * along - turned(phase * 0.034) + 4.0 * depth);
    float hem = 0.78 - 0.2 * depth + shape * (0.5 - 0.1 * depth) * (sin(wind + 0.7 * fold) + 0.2 * fold);

    float across = along + 0.3 * fold;
    float broad = line_noise(4.0 * across + carried(0.25 * phase), n);
    float fine = line_noise(26.0 * across - carried(1.2 * mid_time), n + CURTAINS);
    float ray = mix(0.55, broad * broad * (0.45 + fine) + 0.08, sqrt(detail));

    float tall = (0.07 + 0.24 * ray) * (1.0 + reaction * (0.4 * mid + 0.5 * build + drop));
    float rise = (sky.y - hem) / tall, above = max(rise, 0.0);
    float sheet = smoothstep(-0.25, 0.2, rise) * ray * (1.0 - 0.6 * fold) / (1.0 + 0.6 * depth);
    float fall = exp(-above);
    vec2 amounts = sheet * fall * vec2(fall * fall * (2.6 + 1.6 * reaction * bass), 0.45 * above);
    return amounts + vec2(0.025 * glow * halo(sky.y - hem, 0.3), 0.0);
}

float skyline(float x) {
    float peaks = 0.17 * from_whole(0.7 * x + 0.1) + 0.1 * from_whole(1.9 * x + 0.3) + 0.04 * from_whole(4.7 * x);
    return (1.3 * peaks + 0.012 * line_noise(23.0 * x, 9)) * (0.35 + 0.65 * min(abs(x), 1.4));
}

void main() {
    vec2 reach = corner(resolution), point = centred(resolution);
    float pixel = pixel_width(resolution);
    point.y += reach.y * (1.0 - 2.0 * horizon);
    float deep = max(-point.y, 0.0);
    float ripple = deep * sin(22.0 / (deep + 0.25) + 3.0 * point.x + turned(0.2 * phase));
    point = vec2(point.x + 0.035 * ripple, abs(point.y) + 0.9 * deep);

    vec2 amounts = vec2(0.0), sky = vec2(point.x, point.y / reach.y) / scale;
    for (int n = 0; n < CURTAINS; n++) amounts += curtain(sky, n);
    amounts.y += 0.1 * glow * halo(point.y, 0.3);

    Rig lamps = rig(master_palette, shade, light, light, hue);
    vec3 lit = amounts.x * lamps.light + amounts.y * lamps.shade;
    lit += stars(11.0 * point, 11.0 * pixel, 0.3 * high_time, reaction * high_hit) * step(deep, 0.0);
    lit *= fill(skyline(point.x) - point.y, pixel) * (deep > 0.0 ? 0.3 + 0.15 * ripple : 1.0);
    colour = exposed(lit);
}
