#version 330 core
// A sum of light, whose alpha is the count, to its mean in sRGB.
uniform sampler2D source;
out vec4 colour;

void main() {
    vec4 sum = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    vec3 light = sum.rgb / sum.a;
    colour = vec4(mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light)), 1.0);
}
