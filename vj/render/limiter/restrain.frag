#version 330 core
// Draws the picture towards its running average, and then towards the last frame, in linear light.
uniform sampler2D picture, slow, quick, last;
uniform sampler2D soft, held;  // how much of the picture each region keeps, at each of the two steps
uniform float lead;
out vec4 colour;

vec3 linear(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c)); }
vec3 encoded(vec3 c) { return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c)); }
vec4 here(sampler2D image) { return texelFetch(image, ivec2(gl_FragCoord.xy), 0); }

void main() {
    vec2 place = gl_FragCoord.xy / vec2(textureSize(picture, 0));
    vec2 shares = vec2(texture(soft, place).r, texture(held, place).r);
    // This equals the one average taken of the other: the ripples of the two cancel.
    vec3 average = clamp(mix(here(quick), here(slow), lead).rgb, 0.0, 1.0);
    vec3 light = mix(linear(average), linear(here(picture).rgb), shares.x);
    light = mix(linear(here(last).rgb), light, shares.y);
    colour = here(picture);
    if (shares.x * shares.y < 1.0) colour.rgb = encoded(max(light, 1e-9));
}
