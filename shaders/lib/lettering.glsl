// A word or a logo as a stencil. Places are from its centre, and it is 1 high.

// Its width.
float span(sampler2D picture) {
    vec2 size = vec2(textureSize(picture, 0));
    return size.x / size.y;
}

// How much a place differs from `ground`, which is the picture's corner. So a logo of any colour shows, on any
// plain background or on none.
float stencil(sampler2D picture, vec4 ground, vec2 place) {
    vec2 uv = place / vec2(span(picture), 1.0);
    vec4 texel = textureLod(picture, uv + 0.5, 0.0), change = abs(texel - ground);
    float tone = min(2.0 * max(change.r, max(change.g, change.b)), 1.0);
    return max(change.a, tone * texel.a * ground.a) * step(max(abs(uv.x), abs(uv.y)), 0.5);
}

// The share of a pixel that it covers, once made bolder by `weight`. `right` and `up` are the pixel's sides.
float bold(sampler2D picture, vec4 ground, vec2 place, float weight, vec2 right, vec2 up) {
    float sum = 0.0;
    vec2 sub = vec2(0.125, 0.375);
    for (int n = 0; n < 4; n++) {
        vec2 at = place + sub.x * right + sub.y * up, nib = vec2(weight, -weight);
        sum += max(max(stencil(picture, ground, at + nib.xx), stencil(picture, ground, at + nib.xy)),
                   max(stencil(picture, ground, at + nib.yx), stencil(picture, ground, at + nib.yy)));
        sub = vec2(-sub.y, sub.x);
    }
    return 0.25 * sum;
}
