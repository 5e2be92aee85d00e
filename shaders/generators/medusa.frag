#version 330 core
// Jellyfish that rise through deep water, with one stroke every two beats.
// The kick lights the bells, the mids wave the tentacles, and the hats run sparks down them.
#include "rig.glsl"
#include "shapes.glsl"
#include "stars.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float bass, high_hit, mid_time, high_time, beat, build, drop;

uniform float phase;     // integral of speed = 1 [-5, 5]
uniform float scale;     // = 1 [0.5, 1.8] log
uniform float shape;     // = 0.5 [0, 1] how far the tentacles wave
uniform float detail;    // = 11 [3, 18] tentacles
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.45 [0, 1] daylight from above
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float shoal;     // = 0.75 [0, 1] how many swim behind
uniform vec3 shade;      // = #1860ff the water
uniform vec3 light;      // = #38e0ff the bells
uniform vec3 accent;     // = #ff38a8 the hearts and arms

out vec4 colour;

// A bell that is about 1 in radius and sits on the origin. Amounts of `light` and of `accent`.
vec2 umbrella(vec2 point, float pixel) {
    float radius = length(point), across = point.x * inversesqrt(max(1.0 - point.y * point.y, 0.01));
    float longitude = asin(clamp(across, -1.0, 1.0)), ribs = from_whole(4.5 * longitude);
    float bow = 0.17 * sqrt(max(1.0 - point.x * point.x, 0.0)), hem = point.y + bow + 0.12 * ribs * (1.0 - ribs);
    float within = fill(radius - 1.0, pixel), inside = within * smoothstep(-0.02, 0.02, hem);
    float rim = radius * radius * radius;
    float skin = inside * (0.04 + 0.8 * rim * rim * rim + 1.3 * filament(ribs / 4.5, 0.01, pixel) * rim);
    skin += 3.0 * filament(radius - 1.0, 0.012, pixel) * smoothstep(-0.1, 0.1, point.y);
    skin += within * (4.0 * filament(hem, 0.016, pixel) + 0.7 * filament(point.y - bow, 0.012, pixel));
    float core = length((point - vec2(0.0, 0.3)) * vec2(1.0, 1.5));
    float heart = bell(core, 0.85) * (0.5 + 1.6 * ribs) + 1.5 * bell(core, 0.35);
    return vec2(skin, inside * heart * (1.0 + 1.3 * reaction * (bass + drop)));
}

vec2 tentacles(vec2 point, float count, float girth, float seed, float pixel) {
    float down = max(-point.y, 0.0), swing = (0.04 + 0.3 * shape) * down / (1.0 + 0.35 * down);
    vec2 wave = rotation(2.0 * down - turned(0.2 * mid_time + seed))[0];
    mat2 lag = rotation(0.75);
    float threads = 0.0, spine = point.x - 0.8 * swing * wave.y;
    for (float n = 0.0; n < count; n++) {
        float root = 1.8 * (n + 0.5) / count - 0.9, own = fract(0.618 * n + seed);
        float gap = point.x - root * mix(girth, 0.7, min(0.5 * down, 1.0)) - swing * wave.x;
        float spark = bell(from_whole(0.2 * down - fract(0.3 * high_time) + own), 0.04);
        float taper = bell(down, 3.2 + 2.4 * own);
        threads += filament(gap, 0.008, pixel) * taper * (1.0 + 9.0 * reaction * high_hit * spark);
        wave = lag * wave;
    }
    float frill = 0.16 + 0.09 * sin(7.0 * down - turned(0.3 * phase) + 2.0 * sin(4.3 * down + 9.0 * spine));
    float edge = abs(spine) - frill * bell(down - 0.8, 4.0);
    float arms = (4.0 * filament(edge, 0.016, pixel) + 0.3 * bell(edge, 0.18)) * bell(down, 4.2);
    return vec2(2.6 * threads, arms) * smoothstep(0.0, 0.2, down);
}

vec2 jellyfish(vec2 point, float count, float seed, float pixel) {
    float stroke = fract(0.5 * beat + seed), squeeze = 9.5 * stroke * pulse(stroke);
    squeeze = squeeze * (0.4 + 0.5 * reaction) + reaction * (build - drop);
    point.y -= 0.12 * squeeze;
    vec2 stretch = vec2(1.0 - 0.11 * squeeze, 0.8 + 0.09 * squeeze);
    return umbrella(point / stretch, pixel) + tentacles(point, count, stretch.x, seed, pixel);
}

// Smaller ones, each in its own tall cell.
vec2 distant(vec2 point, float pixel) {
    const vec2 CELL = vec2(4.4, 8.0);
    float column = floor(point.x / CELL.x);
    vec2 grid = point / CELL - vec2(0.0, mod(phase * (0.03 + 0.02 * mod(column, 3.0)) + 0.37 * column, 16.0));
    vec3 dice = hash3(ivec2(floor(grid)) & 15);
    float shrink = 1.0 + 0.9 * dice.y;
    vec2 own = ((fract(grid) - vec2(0.5, 0.78)) * CELL - vec2(dice.z - 0.5, 0.0)) * shrink;
    return jellyfish(own, 5.0, dice.z, pixel * shrink) * smoothstep(0.0, 0.1, 1.1 * shoal - dice.x) / shrink;
}

void main() {
    vec2 point = centred(resolution), reach = corner(resolution);
    float pixel = pixel_width(resolution), zoom = 1.9 / scale;
    vec2 drift = vec2(0.3 * reach.x * sway(0.011 * phase), 0.08 * sway(0.019 * phase));
    mat2 lean = rotation(0.45 * reach.x / max(reach.x, reach.y) * (1.7 + 0.5 * sway(0.014 * phase)));
    vec2 own = lean * (point - drift) * zoom - vec2(0.0, 0.95);
    vec2 amounts = jellyfish(own, round(detail), 0.0, pixel * zoom);
    vec2 behind = distant(rotation(0.35) * point * 2.4 * zoom, 2.4 * pixel * zoom);
    behind *= smoothstep(0.8, 1.5, length(vec2(own.x, max(own.y, 0.0))));

    float slope = (point.x + 0.4 * reach.x) / (reach.y + 1.5 - point.y);
    float shafts = line_noise(9.0 * slope + carried(0.2 * phase), 1);
    shafts *= line_noise(21.0 * slope - carried(0.3 * phase), 2);
    float day = glow * (0.06 + 0.7 * shafts) * bell(point.y / reach.y - 1.2, 2.0);
    vec2 snow = 8.0 * point + vec2(0.0, mod(0.3 * phase, 4096.0));

    Rig lamps = rig(master_palette, shade, light, accent, hue);
    vec3 lit = amounts.x * lamps.light + (amounts.y + 0.25 * behind.y) * lamps.accent;
    lit += (day + 0.9 * behind.x) * lamps.shade + 0.5 * lamps.light * stars(snow, 8.0 * pixel, 0.0, 0.0);
    colour = exposed(lit);
}
