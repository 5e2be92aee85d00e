#version 330 core
// A black sun whose corona is the spectrum: bass at the bottom, treble at the top, the same on both sides.
// The kick swells the disc, the mids blow the streamers outwards, and the hats flare the bead on its rim.
#include "rig.glsl"
#include "shapes.glsl"
#include "stars.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform sampler2D spectrum;
uniform float mid, high_hit, mid_time, high_time, beat, energy, build, drop;

uniform float phase;     // integral of speed = 1 [-5, 5]
uniform float scale;     // = 1 [0.5, 1.7] log
uniform float shape;     // = 0 [-1, 1] bends the rays into a spiral
uniform float detail;    // = 36 [12, 96] log bars on each side
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.5 [0, 1] the streamers
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float repeats;   // = 1 [1, 5] spectra on each side
uniform vec3 shade;      // = #ff3010
uniform vec3 light;      // = #ffb850

out vec4 colour;

const float DISC = 0.45;
const float TREBLE_LIFT = 0.25;  // music has less treble than bass, and the ring should look even

// From 0 to 1. In silence a slow swell stands in.
float loudness(float around) {
    float band = 0.04 + 0.88 * 2.0 * from_whole(0.5 * around * round(repeats));
    float heard = texture(spectrum, vec2(band, 0.5)).r;
    heard = smoothstep(0.15, 1.05, heard + TREBLE_LIFT * band * min(4.0 * heard, 1.0));
    return 0.1 + 0.06 * sin(19.0 * around - turned(0.2 * phase)) + reaction * heard * sqrt(heard);
}

// Wisps that run outwards. `heading` is a point on the unit circle, so there is no seam.
float streamers(vec2 heading, float height) {
    vec2 outwards = vec2(carried(0.25 * phase + 0.35 * mid_time) - 0.7 * height, 0.0);
    float wisp = 0.6 * tiled_noise(3.5 * heading + outwards) + 0.4 * tiled_noise(15.0 * heading + outwards.yx);
    return wisp * wisp * wisp;
}

void main() {
    float size = scale * (1.0 + reaction * (0.06 * energy * pulse(beat) - 0.2 * build + 0.25 * drop));
    vec2 point = centred(resolution) / size;
    float pixel = pixel_width(resolution) / size, radius = length(point) + 1e-4;
    float height = max(radius - DISC, 0.0);
    vec2 heading = rotation(1.2 * shape * height) * point / radius;
    float around = atan(abs(heading.x), -heading.y) / PI, bars = round(detail);

    float reach = 0.04 + 0.6 * loudness((floor(around * bars) + 0.5) / bars);
    float bar = stripes(around * bars + 0.5, 0.36, pixel * bars / (PI * radius));
    bar *= fill(height - reach, pixel) * fill(0.035 - height, pixel);
    float tip = bell(height - reach, 0.03);

    Rig lamps = rig(master_palette, shade, light, light, hue);
    vec3 red = lamps.shade, gold = lamps.light;
    vec3 lit = bar * (mix(1.6 * gold, 0.8 * red, smoothstep(0.0, 0.3, height)) + 2.0 * tip * gold);
    float corona = streamers(heading, height) * (0.2 + 3.2 * glow) * (1.0 + reaction * (0.3 * mid + build));
    float far = 2.0 * height / length(corner(resolution));
    corona *= halo(far, 0.32) * (0.3 + 0.7 * smoothstep(0.0, 0.5, height)) / (1.0 + far * far);
    lit += mix(red, gold, halo(height, 0.1)) * corona;
    float wave = fract(0.5 * beat);
    lit += red * reaction * energy * 3.0 * pulse(wave) * filament(height - 2.6 * wave, 0.008, pixel);
    lit += 0.5 * stars(8.0 * centred(resolution), 8.0 * pixel * size, 0.3 * high_time, 0.0) * min(height, 1.0);
    lit = lit * fill(DISC - radius, pixel) + 7.0 * gold * filament(radius - DISC, 0.006, pixel);

    vec2 bead = point - DISC * rotation(turned(0.02 * phase + 0.1))[0];
    float flare = 1.0 + 1.3 * reaction * high_hit;
    float spikes = filament(bead.y, 0.004, pixel) * halo(bead.x, 0.25 * flare);
    spikes += filament(bead.x, 0.003, pixel) * halo(bead.y, 0.05 * flare);
    float jewel = halo(length(bead), 0.011 * flare) * bell(length(bead), 0.6);
    lit += mix(gold, vec3(1.0), 0.4) * (3.0 * spikes + 9.0 * jewel);
    colour = exposed(lit);
}
