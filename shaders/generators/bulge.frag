#version 330 core
// A flat sheet of dots, with spheres pressing through it from behind.
// The kick swells the middle sphere, the mids turn dots into squares, and the hats light single dots.
#include "motion.glsl"
#include "rig.glsl"
#include "shapes.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float high_hit, mid_time, high_time, beat, energy, build, drop;

uniform float phase;     // integral of speed = 1 [-5, 5]
uniform float scale;     // = 1 [0.5, 1.7] log
uniform float shape;     // = 0.7 [0.1, 1] how far the spheres press
uniform float detail;    // = 9 [4, 20] log dots from the centre to the top
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.4 [0, 1] light on the flat sheet
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float moons;     // = 6 [0, 8] smaller spheres
uniform vec3 shade;      // = #1838ff the sheet
uniform vec3 light;      // = #ffb428 the crowns
uniform vec3 accent;     // = #ff1840 the slopes

out vec4 colour;

// The offset from a sphere's centre in radii, its radius, and how near us it is.
vec4 sphere(vec2 point, vec2 centre, float radius, float nearness) {
    return vec4((point - centre) / radius, radius, nearness);
}

// The sphere that shows at a point; or, outside them all, the nearest.
vec4 foremost(vec2 point) {
    float swell = 1.0 + reaction * (0.07 * energy * pulse(beat) + 0.35 * drop - 0.3 * build);
    vec4 best = sphere(point, vec2(0.0), 0.74 * swell, 1.0);
    vec2 orbit = 0.5 + 0.55 * corner(resolution);
    float count = round(moons);
    vec2 way = rotation(turned(0.02 * phase))[0];
    mat2 next = rotation(TAU / max(count, 1.0));
    for (float n = 0.0; n < count; n++) {
        vec4 moon = sphere(point, orbit * way * (1.0 - 0.2 * reaction * build), 0.3 + 0.12 * mod(n, 2.0), 0.82);
        if (dot(best.xy, best.xy) > max(dot(moon.xy, moon.xy), 1.0)) best = moon;
        way = next * way;
    }
    return best;
}

void main() {
    vec2 point = centred(resolution) / scale;
    vec4 ball = foremost(point);
    float rim = length(ball.xy), height = sqrt(max(1.0 - rim * rim, 0.0));
    vec2 sheet = point - ball.xy * ball.z * shape * 0.85 * height;
    vec2 grid = rotation(0.25 * PI) * sheet * detail + mod(phase * vec2(0.3, 0.15), 64.0);
    float pixel = max(length(dFdx(grid)), length(dFdy(grid))) + 1e-5;

    vec2 offset = fract(grid) - 0.5;
    float square = smoothstep(-0.4, 0.4, sway(0.25 * length(point) - fract(0.12 * mid_time)));
    float gap = mix(length(offset), 1.1 * max(abs(offset.x), abs(offset.y)), square);
    float wave = reaction * energy * bell(length(point) - 0.7 - 1.6 * fract(beat), 0.35);
    float size = 0.2 + 0.25 * sqrt(height) + 0.12 * min(wave, 1.5) * (1.0 - height);
    float spot = fill(gap - size, pixel), eye = fill(gap - 0.5 * size * height, pixel) * min(4.0 * height, 1.0);
    float spark = reaction * high_hit * bell(fract(0.3 * high_time + hash(ivec2(floor(grid)) & 63)), 0.1);

    Rig lamps = rig(master_palette, shade, light, accent, hue);
    float facing = max(dot(vec3(ball.xy, height), vec3(-0.35, 0.45, 0.82)), 0.0) * ball.w;
    vec3 skin = mix(lamps.accent, lamps.light, smoothstep(0.6, 1.0, facing)) * (0.15 + 3.5 * facing * facing);
    vec3 plain = lamps.shade * (0.1 + 4.0 * glow + wave) * smoothstep(1.0, 1.35, rim) * halo(length(point), 1.6);
    vec3 lit = skin * smoothstep(0.0, 0.3, height) * (1.0 - 0.97 * eye) + plain;
    colour = vec4(exposed(lit + 3.0 * spark * (lit + 0.2 * lamps.light)).rgb * spot, 1.0);
}
