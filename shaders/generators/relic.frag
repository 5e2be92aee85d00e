#version 330 core
// A crystal of six crystals, each of six more, round a fire. Every two bars they wrench a quarter turn.
// The kick feeds the fire and jolts them apart, the mids wring them, and the hats glint on their edges.
#include "motion.glsl"
#include "rig.glsl"
#include "shapes.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float high_hit, mid_time, high_time, beat, energy, build, drop;

uniform float phase;     // integral of speed = 1 [-5, 5]
uniform float scale;     // = 1 [0.5, 2] log
uniform float shape;     // = 0.4 [0, 1] how far the pieces are wrung
uniform float detail;    // = 3 [1, 4] crystals within crystals
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.5 [0, 1] the fire and its rays
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float bulk;      // = 0.55 [0, 1] of each piece
uniform vec3 shade;      // = #1848ff the faces
uniform vec3 light;      // = #ff7020 the fire
uniform vec3 accent;     // = #30e8ff the edges

out vec4 colour;

const int STEPS = 52;
const float EYE = 2.8, BOUND = 1.8, SHRINK = 2.0;

// What every sample of the crystal shares.
struct Form {
    mat2 turn;
    float spread, size;
};

// About z, and then about x.
mat3 tumbled(float first, float second) {
    mat2 next = rotation(second);
    return mat3(1.0, 0.0, 0.0, 0.0, next[0], 0.0, next[1]) * mat3(rotation(first));
}

// Brings the nearest of six pieces to the middle, with its tip along x.
vec3 nearest(vec3 point, float spread) {
    if (abs(point.y) > abs(point.x)) point.xy = point.yx;
    if (abs(point.z) > abs(point.x)) point.xz = point.zx;
    return SHRINK * vec3(abs(point.x) - 0.5 * spread, point.yz);
}

// The place within the nearest of the smallest pieces, and how much that piece has been enlarged.
vec4 piece(vec3 point, Form form) {
    float zoom = SHRINK;
    point = nearest(point, form.spread);
    point.yz = form.turn * point.yz;
    for (float n = 1.5; n < detail; n++) {
        point = nearest(point, form.spread);
        zoom *= SHRINK;
    }
    return vec4(abs(point), zoom);
}

// Each piece has eight faces.
float from_crystal(vec3 point, Form form) {
    vec4 within = piece(point, form);
    return (within.x + within.y + within.z - form.size) * 0.57735 / within.w;
}

vec3 surface(vec3 point, vec3 ray, vec3 key, float blur, Form form, Rig lamps) {
    vec2 nudge = vec2(0.002, 0.0);
    vec3 rise = vec3(from_crystal(point + nudge.xyy, form), from_crystal(point + nudge.yxy, form),
                     from_crystal(point + nudge.yyx, form));
    vec3 normal = normalize(rise - from_crystal(point, form) + 1e-9);
    vec4 within = piece(point, form);
    float radius = length(point) + 1e-4, outer = smoothstep(0.3, 0.85, radius / form.spread);
    float edge = filament(min(within.x, min(within.y, within.z)) / within.w, 0.0015, blur);
    float glint = reaction * high_hit * bell(from_whole(0.4 * dot(point, key) - fract(0.4 * high_time)), 0.08);
    float facing = max(dot(normal, key), 0.0), mirror = max(dot(reflect(ray, normal), key), 0.0);
    float inward = max(0.25 - 0.75 * dot(normal, point) / radius, 0.0);

    vec3 lit = outer * (lamps.shade * (0.01 + 0.9 * facing * facing * facing) + 0.7 * lamps.accent * pow(mirror, 12.0));
    lit += edge * mix(lamps.light, lamps.accent, outer) * (2.5 + 8.0 * glint);
    float fire = (2.0 + 8.0 * glow) * (1.3 + reaction * energy * pulse(beat)) * bell(radius, 1.15);
    return lit + lamps.light * inward * inward * fire;
}

// What one ray sees of the crystal, and whether it missed.
vec4 seen(vec3 eye, vec3 ray, vec3 key, float cone, Form form, Rig lamps) {
    float middle = -dot(eye, ray), chord = sqrt(max(BOUND * BOUND - EYE * EYE + middle * middle, 0.0));
    float range = middle - chord;
    for (int n = 0; n < STEPS; n++) {
        float gap = from_crystal(eye + range * ray, form);
        if (gap < 0.3 * cone * range || range >= middle + chord) break;
        range += min(gap, 0.25);
    }
    if (range >= middle + chord) return vec4(0.0, 0.0, 0.0, 1.0);
    return vec4(surface(eye + range * ray, ray, key, cone * range, form, lamps), step(middle, range));
}

void main() {
    vec2 point = centred(resolution);
    float pixel = pixel_width(resolution), lens = 2.75 * scale, radius = length(point) + 1e-4;
    mat2 turn = rotation(turned(0.25 * stepped(0.125 * beat, 0.35)) + shape * 0.8 * sway(0.03 * mid_time));
    float spread = 1.16 + reaction * (0.06 * energy * pulse(0.5 * beat) + 0.2 * drop - 0.13 * build);
    Form form = Form(turn, spread, 0.6 + 0.65 * bulk);
    mat3 view = tumbled(turned(0.006 * phase), turned(0.011 * phase)) * tumbled(0.6, turned(0.004 * phase));
    Rig lamps = rig(master_palette, shade, light, accent, hue);

    float shafts = tiled_noise(11.0 * point / radius + carried(0.3 * phase)), far = radius / scale;
    float blaze = (0.2 + glow) * (1.0 + reaction * (0.5 * energy * pulse(beat) + build + 2.0 * drop));
    vec3 fire = lamps.light * blaze * 9.0 * halo(far, 0.1) * bell(far, 1.2);
    shafts *= shafts * shafts * shafts * halo(far, 0.7) * halo(far, 1.2);
    fire += mix(lamps.shade, lamps.light, bell(far, 1.3)) * blaze * 2.0 * shafts;

    // Two rays a pixel smooth the outlines.
    colour = vec4(0.0);
    for (float side = -0.25; side < 0.5; side += 0.5) {
        vec3 ray = view * normalize(vec3(point + side * pixel, lens));
        vec4 crystal = seen(-EYE * view[2], ray, view * vec3(-0.55, 0.7, -0.45), pixel / lens, form, lamps);
        colour += 0.5 * exposed(crystal.rgb + crystal.a * fire);
    }
}
