#version 330 core
// A grid of bars that squashes, melts and bounces, all by frequency modulation.
// The kick punches it and throws the blur, the mids melt it, and the hats whiten the centre.
// The plane deformation and the radial blur are ideas of iq's.
#include "motion.glsl"
#include "rig.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float bass_hit, mid, high_hit, beat, energy, build, drop;

uniform float period;      // = 20 [2, 60] seconds until the modulation restarts
uniform float zoom;        // = 1 [0.3, 3] log
uniform float squash;      // = 0.5 [0, 1]
uniform float melt;        // = 1 [0, 2]
uniform float bounce;      // = 0.2 [0, 0.8] the length of the blur
uniform float saturation;  // = 0 [0, 1]
uniform float hue;         // = 0 [0, 1]
uniform float glow;        // = 0 [0, 1]
uniform float phase;       // integral of speed = 1 [-3, 3]
uniform float reaction;    // = 0 [0, 2] how much the music moves it
uniform float negative;    // = 0 [0, 1] lights the squares in place of the bars
uniform float square;      // = 0 [0, 1] keeps the grid from stretching with the picture
uniform vec3 shade;        // = #c8105a
uniform vec3 light;        // = #ffb03c

out vec4 colour;

const int SAMPLES = 16;
const float FALL = 0.87;  // each sample's weight against the last

// Grows wilder without end, which is why t restarts.
float wobble(float t) {
    return sin(sin(t) * t);
}

// 0 in the squares, where both coordinates round down to even numbers, and 1 on the bars. Edges are `blur` wide.
float bars(vec2 grid, vec2 blur) {
    vec2 inside = 0.5 - abs(mod(grid + 0.5, 2.0) - 1.0), even = clamp(0.5 + inside / blur, 0.0, 1.0);
    return 1.0 - even.x * even.y;
}

// The point, scaled by its length in (sine, sine) space and by a sine of time.
vec2 deformed(vec2 point, vec2 drift, float swell) {
    return point * mix(1.0, length(sin(2.0 * point + drift)) + swell, melt + 0.15 * reaction * mid);
}

void main() {
    float t = mod(phase, period), kick = reaction * energy * pulse(beat);
    vec2 even = 1.5 * centred(resolution) / length(corner(resolution));
    vec2 place = mix(2.0 * gl_FragCoord.xy / resolution - 1.0, even, square);
    vec2 point = place * (1.0 + 0.7 * reaction * build) / (zoom * (1.0 + 0.18 * kick + 0.4 * reaction * drop));
    vec2 frequency = 10.0 * vec2(1.0 + squash * wobble(t), 1.0);
    vec2 drift = vec2(wobble(0.5 * t), wobble(0.7 * t));
    float swell = 0.4 * sin(t), reach = bounce * (1.0 + 1.2 * reaction * bass_hit);
    vec2 stride = mix(-point, point, 0.5 + 0.5 * sin(wobble(t) * t)) * reach / float(SAMPLES);

    // Each sample is as soft as the step from the last one, so the blur shows no steps.
    vec2 last = frequency * deformed(point, drift, swell), pixel = fwidth(last) + 1e-5;
    float sharp = bars(last, pixel), sum = sharp, weights = 1.0, weight = 1.0;
    for (int n = 1; n < SAMPLES; n++) {
        vec2 grid = frequency * deformed(point + stride * float(n), drift, swell);
        weight *= FALL;
        sum += weight * bars(grid, max(pixel, abs(grid - last)));
        weights += weight;
        last = grid;
    }
    float grey = mix(sum / weights, 1.0 - mix(sum / weights, sharp, 0.3), negative);

    float radius = length(place), centre = exp(-radius * radius);
    float lit = mix(grey * grey, sqrt(max(grey, 0.0)), negative) * (0.85 - 0.35 * radius);
    lit += grey * centre * (0.6 * glow + 0.25 * reaction * high_hit * centre);
    Rig tints = gels(master_palette, shade, light, light);
    colour = vec4(mix(vec3(grey), turn_hue(ramp(lit, tints.shade, tints.light), hue), saturation), 1.0);
}
