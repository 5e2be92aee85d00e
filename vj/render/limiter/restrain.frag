#version 330 core
// Goes from an anchor towards the picture, in linear light, as far as each region is let.
uniform sampler2D picture, anchor, shares;
out vec4 colour;

vec3 linear(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c)); }
vec3 encoded(vec3 c) { return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c)); }

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 wanted = texelFetch(picture, pixel, 0);
    float share = texture(shares, gl_FragCoord.xy / vec2(textureSize(picture, 0))).r;
    vec3 light = mix(linear(texelFetch(anchor, pixel, 0).rgb), linear(wanted.rgb), share);
    colour = share < 1.0 ? vec4(encoded(max(light, 1e-9)), wanted.a) : wanted;
}
