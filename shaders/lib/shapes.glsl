// Signed distances, which are below 0 inside a shape, and how to paint them.

float box(vec2 point, vec2 reach) {
    vec2 beyond = abs(point) - reach;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
}

// From the nearest whole number.
float from_whole(float x) {
    return abs(fract(x + 0.5) - 0.5);
}

// The share of a pixel that a shape covers.
float fill(float gap, float pixel) {
    return clamp(0.5 - gap / (1.4 * pixel), 0.0, 1.0);
}

// Stripes about the whole numbers, `duty` wide. They fade to their mean once a pixel is too wide to show them.
float stripes(float x, float duty, float pixel) {
    return mix(fill(from_whole(x) - 0.5 * duty, pixel), duty, smoothstep(0.25, 0.6, pixel));
}
