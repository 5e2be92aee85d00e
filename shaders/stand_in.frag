#version 330 core
// Plays in place of a scene that was set aside: slow rings that ask nothing of any driver.
uniform vec2 resolution;
uniform float bass, bass_time;
out vec4 colour;

void main() {
    float radius = length(gl_FragCoord.xy - 0.5 * resolution) / min(resolution.x, resolution.y);
    float rings = 0.5 + 0.5 * cos(6.2831853 * (3.0 * radius - fract(0.25 * bass_time)));
    float glow = (0.6 + 0.4 * bass) * rings * rings / (1.0 + 5.0 * radius * radius);
    colour = vec4(glow * mix(vec3(0.25, 0.1, 0.8), vec3(0.2, 0.8, 0.9), glow), 1.0);
}
