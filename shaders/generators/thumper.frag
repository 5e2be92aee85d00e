#version 330 core
// A grid of bars that squashes, melts and bounces, all by frequency modulation.
// The plane deformation and the radial blur are ideas of iq's.
#include "palette.glsl"

uniform vec2 resolution;
uniform float time;

uniform float period;      // = 20 [2, 60] seconds until the modulation restarts
uniform float zoom;        // = 1 [0.3, 3] log
uniform float squash;      // = 0.5 [0, 1]
uniform float melt;        // = 1 [0, 2]
uniform float bounce;      // = 0.2 [0, 0.8] the length of the blur
uniform float saturation;  // = 0 [0, 1]
uniform float hue;         // = 0 [0, 1]
uniform float glow;        // = 0 [0, 1]
uniform vec3 shade;        // = #c8105a
uniform vec3 light;        // = #ffb03c

out vec4 colour;

const int SAMPLES = 16;
const float FALL = 0.87;  // each sample's weight against the last

// Grows wilder without end, which is why t restarts.
float wobble(float t) {
    return sin(sin(t) * t);
}

// 0 in the black squares, where 10x and 10y are both even, and 1 on the bars.
float bars(vec2 point, float x_frequency) {
    vec2 odd = mod(floor(10.0 * point * vec2(x_frequency, 1.0)), 2.0);
    return max(odd.x, odd.y);
}

// The point, scaled by its length in (sine, sine) space and by a sine of time.
vec2 deformed(vec2 point, vec2 drift, float swell) {
    return point * mix(1.0, length(sin(2.0 * point + drift)) + swell, melt);
}

void main() {
    float t = mod(time, period);
    vec2 point = (2.0 * gl_FragCoord.xy / resolution - 1.0) / zoom;
    float x_frequency = 1.0 + squash * wobble(t);
    vec2 drift = vec2(wobble(0.5 * t), wobble(0.7 * t));
    float swell = 0.4 * sin(t);
    vec2 direction = mix(-point, point, 0.5 + 0.5 * sin(wobble(t) * t));

    float sum = 0.0, weights = 0.0, weight = 1.0;
    for (int n = 0; n < SAMPLES; n++) {
        vec2 along = point + direction * bounce * float(n) / float(SAMPLES);
        sum += weight * bars(deformed(along, drift, swell), x_frequency);
        weights += weight;
        weight *= FALL;
    }
    float grey = sum / weights;

    float radius = length(point) * zoom;
    float lit = grey * grey * (0.85 - 0.35 * radius) + 0.6 * glow * grey * exp(-radius * radius);
    colour = vec4(mix(vec3(grey), turn_hue(ramp(lit, shade, light), hue), saturation), 1.0);
}
