#version 330 core
// An effect against its source. Both have straight alpha.
uniform sampler2D dry, wet;
uniform bool dry_alpha, wet_alpha, premultiply;
uniform float share;
uniform vec2 resolution;
out vec4 colour;

vec4 premultiplied(sampler2D picture, bool has_alpha) {
    vec4 texel = clamp(texture(picture, gl_FragCoord.xy / resolution), 0.0, 1.0);
    return vec4(texel.rgb, 1.0) * (has_alpha ? texel.a : 1.0);
}

void main() {
    colour = mix(premultiplied(dry, dry_alpha), premultiplied(wet, wet_alpha), share);
    if (!premultiply) colour.rgb /= max(colour.a, 1e-4);
}
