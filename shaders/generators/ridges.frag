#version 330 core
// A flight up a valley whose far ridges are the spectrum, bass near the road and treble far from it, to a barred sun.
// The kick rolls a wave of light up the valley, the mids slide the sun's bars, and the hats flare the stars.
#include "rig.glsl"
#include "shapes.glsl"
#include "stars.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform sampler2D spectrum;
uniform float high_hit, mid_time, high_time, beat, energy, build, drop;

uniform float phase;     // integral of speed = 1 [-5, 5]
uniform float scale;     // = 1 [0.35, 2] log the height of the peaks
uniform float shape;     // = 0.4 [0, 1] from hills to crags
uniform float detail;    // = 22 [10, 30] ridges
uniform float hue;       // = 0 [0, 1]
uniform float glow;      // = 0.5 [0, 1] the sky
uniform float reaction;  // = 1 [0, 2] how much the music moves it
uniform float sun;       // = 0.55 [0.15, 1] its radius
uniform vec3 shade;      // = #ff1880 the far ridges and the foot of the sun
uniform vec3 light;      // = #1890ff the near ridges
uniform vec3 accent;     // = #ffa818 the top of the sun

out vec4 colour;

const float NEAR = 0.55, FAR = 4.2, EYE = 0.7;

// The spectrum in a few broad bands, so that it makes mountains and not spikes. `across` runs from 0 to 1.
float loudness(float across) {
    const float BANDS = 7.0;
    vec2 bands = 0.06 + 0.8 * (floor(BANDS * across) + vec2(0.0, 1.0)) / BANDS;
    vec2 heard = vec2(texture(spectrum, vec2(bands.x, 0.5)).r, texture(spectrum, vec2(bands.y, 0.5)).r);
    heard *= 1.0 + 0.4 * bands;
    return mix(heard.x, heard.y, smoothstep(0.0, 1.0, fract(BANDS * across)));
}

vec3 sky(vec2 point, float pixel, Rig lamps) {
    float radius = sun * (1.0 + reaction * (0.03 * energy * pulse(beat) + 0.3 * drop));
    vec2 offset = (point - vec2(0.0, 0.55 * sun - 0.15 - 0.3 * sun * reaction * build)) / radius;
    float gap = (length(offset) - 1.0) * radius, slot = 0.5 * (0.6 - offset.y);
    float bars = stripes(6.0 * offset.y + fract(0.4 * mid_time), slot, 6.0 * pixel / radius);
    float disc = fill(gap, pixel) * (1.0 - bars * smoothstep(0.0, 0.08, slot));
    vec3 lit = 2.2 * disc * mix(lamps.shade, lamps.accent, smoothstep(-0.3, 1.3, offset.y));
    lit += lamps.shade * glow * 0.4 * (halo(max(gap, 0.0), 0.1) * bell(gap, 0.9) + bell(point.y + 0.1, 0.6));
    return lit + stars(10.0 * point, 10.0 * pixel, 0.3 * high_time, reaction * high_hit) * smoothstep(0.0, 0.2, gap);
}

void main() {
    vec2 point = rotation(0.06 * sway(0.03 * phase)) * centred(resolution);
    float pixel = pixel_width(resolution), tall = corner(resolution).y;
    Rig lamps = rig(master_palette, shade, light, accent, hue);
    point.y -= 0.1;

    float heard = loudness(abs(point.x) / length(corner(resolution)));
    float gain = scale * (0.95 + 0.3 * reaction * build), dance = 0.7 * scale * reaction * heard * heard;

    // From near to far: `open` is how much of the pixel no ridge has hidden yet.
    float open = 1.0, count = round(detail), flown = 1.4 * phase;
    vec3 lit = vec3(0.0);
    for (float n = 0.0; n < count; n++) {
        float far = (n + 1.0 - fract(flown)) / count, depth = mix(NEAR, FAR, far * (0.5 + 0.5 * far));
        float x = point.x * depth, side = smoothstep(0.1, 1.7, abs(x));
        int row = int(n + floor(flown));
        float hill = line_noise(1.3 * x + 0.37 * float(row & 255), row >> 2);
        float crag = line_noise(4.5 * x, row);
        // Only the far ridges dance, as the near ones would flicker.
        float peak = (gain + dance * smoothstep(0.15, 0.6, far)) * side * (0.15 + hill);
        peak *= mix(0.85, 0.35 + crag, shape) * smoothstep(0.0, 0.2, 1.0 - far);
        float rise = point.y - (peak - EYE * tall) / depth;
        float gap = rise * pixel / (length(vec2(dFdx(rise), dFdy(rise))) + 1e-7);
        float charge = reaction * energy * bell(far - fract(beat), 0.15), there = smoothstep(0.0, 1.0, far * count);
        float line = filament(gap, 0.003 / sqrt(depth), pixel) * (4.5 + 10.0 * charge);
        line += 0.05 * step(rise, 0.0) * side * bell(rise * depth, 0.3);
        float tone = smoothstep(0.35, 0.7, far);
        vec3 tint = mix(lamps.light, lamps.shade, tone);
        lit += open * there * line * min((1.0 - far) * count, 1.0) * tint;
        open *= 1.0 - there * fill(gap, pixel);
    }
    vec3 road = lamps.shade * 0.5 * glow * bell(point.x, 0.9 * sun) * halo(point.y + 0.17, 0.15);
    colour = exposed(lit + mix(road, sky(point, pixel, lamps), open));
}
