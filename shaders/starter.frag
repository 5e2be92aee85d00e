#version 330 core
// Rings that flow outwards and swell on the kick. Save this file and the picture follows.

uniform vec2 resolution;  // built-ins are filled by name: also time, bass, beat_phase, spectrum and more
uniform float bass_hit;

uniform float phase;      // integral of speed = 1 [-4, 4]
uniform float rings;      // = 6 [1, 24]
uniform float punch;      // = 0.4 [0, 1]
uniform vec3 tint;        // = #ff4080

out vec4 colour;

void main() {
    vec2 point = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
    float radius = length(point) * (1.0 - 0.3 * punch * bass_hit);
    float wave = 0.5 + 0.5 * sin(3.14159265 * (radius * rings - phase));
    colour = vec4(tint * pow(wave, 4.0) * (1.0 + punch * bass_hit) * exp(-0.6 * radius), 1.0);
}
