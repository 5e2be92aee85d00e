#version 330 core
// A name or a logo, with a lamp behind it that throws its shape through the haze towards us.
// The kick drives the rays, the mids swing the lamp, and the hats glint across the letters.
#include "lettering.glsl"
#include "motion.glsl"
#include "rig.glsl"
#include "shapes.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float high_hit, mid_time, high_time, beat, energy, build, drop;

uniform sampler2D logo;
uniform float phase;     // integral of speed = 1 [-5, 5]
uniform float scale;     // = 1 [0.4, 1.4] log
uniform float shape;     // = 0.5 [0, 1] how far the sign turns
uniform float detail;    // = 0.6 [0, 1] from a haze to sharp rays
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.5 [0, 1] the rays
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float weight;    // = 0.7 [0, 1] of the letters
uniform vec3 shade;      // = #2440ff the far rays
uniform vec3 light;      // = #70c8ff the letters
uniform vec3 accent;     // = #ff28a0 the near rays

out vec4 colour;

const int TAPS = 28;
const float THROW = 0.75;  // how much of the way to the lamp a ray is followed

// The sign's light on the way from a place to the lamp. Each pixel starts elsewhere, which hides the steps.
float rays(vec4 ground, vec2 place, vec2 lamp_place, float front) {
    float start = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))), sum = 0.0;
    for (int n = 0; n < TAPS; n++) {
        float share = (float(n) + start) / float(TAPS), left = 1.0 - share;
        float strength = 0.15 + left * left + 2.0 * reaction * energy * bell(share - front, 0.18) * left;
        sum += stencil(logo, ground, mix(place, lamp_place, THROW * share)) * strength;
    }
    return sum / float(TAPS);
}

void main() {
    vec2 point = centred(resolution), reach = corner(resolution);
    float fit = min(1.48 * reach.x / span(logo), 1.2 * reach.y);
    float size = fit * scale * (1.0 + reaction * (0.03 * energy * pulse(beat) + 0.06 * drop - 0.25 * build));
    vec2 yaw = shape * vec2(0.32 * sway(0.035 * phase), 0.3 * sway(0.027 * phase + 0.2));
    vec2 place = rotation(0.25 * yaw.y) * point / (size * (1.0 + dot(yaw, point / reach)));
    vec2 lamp_place = vec2(0.2 * span(logo) * sway(0.045 * mid_time), 0.25 * sway(0.07 * mid_time + 0.3));

    vec4 ground = texelFetch(logo, ivec2(0), 0);
    vec2 right = dFdx(place), up = dFdy(place);
    float nib = 0.03 * weight * min(span(logo) / 3.0, 1.0), face = bold(logo, ground, place, nib, right, up);
    vec2 offset = place - lamp_place;
    float range = length(offset) * size + 1e-4;
    vec2 heading = offset * size / range;
    float wisps = tiled_noise(14.0 * heading + carried(0.4 * phase));
    wisps = mix(0.5, 1.5 * wisps * wisps, detail);
    float thrown = rays(ground, place, lamp_place, fract(beat)) * (2.0 + 8.0 * glow);
    thrown *= (0.45 + 0.7 * wisps) * (1.0 + reaction * (0.5 * build + 0.8 * drop));

    Rig lamps = rig(master_palette, shade, light, accent, hue);
    vec3 tint = mix(lamps.shade, lamps.accent, smoothstep(0.15, 1.1, thrown));
    vec3 lit = tint * 2.0 * thrown * thrown * thrown / (0.1 + thrown);
    lit += lamps.shade * glow * 0.5 * wisps * wisps * wisps * bell(range, 1.3 * length(reach));
    float glint = bell(from_whole(0.5 * (place.x + 0.6 * place.y) / span(logo) - fract(0.15 * high_time)), 0.04);
    float flare = halo(offset.y * size, 0.006) * bell(offset.x * size, 2.0 * reach.x);
    flare += 4.0 * halo(range, 0.03) * bell(range, 0.7);
    lit += lamps.light * 3.0 * glow * flare;

    // The letters stand out in a frame of black.
    float frame = bold(logo, ground, place, nib + 0.018, right, up);
    vec3 letters = lamps.light * (9.0 + 16.0 * clamp(place.y, -0.5, 0.5)) + glint * (4.0 + 20.0 * reaction * high_hit);
    colour = vec4(mix(exposed(lit).rgb * (1.0 - frame), exposed(letters).rgb, face), 1.0);
}
