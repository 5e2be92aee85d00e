#version 330 core
// For lining up a projector: the edges, a circle that must be round, which way is up, colours and greys.
uniform vec2 resolution;
out vec4 colour;

float line(float gap, float width) {
    return clamp(0.5 * width + 0.5 - abs(gap), 0.0, 1.0);
}

void main() {
    float unit = min(resolution.x, resolution.y) / 9.0, pen = max(floor(unit / 50.0), 1.0);
    vec2 pixel = gl_FragCoord.xy - 0.5 * resolution, cell = pixel / unit;
    vec2 to_grid = (cell - round(cell)) * unit, to_edge = 0.5 * resolution - abs(pixel);
    vec3 rgb = vec3(0.08 + 0.3 * max(line(to_grid.x, pen), line(to_grid.y, pen)));

    if (abs(cell.x) < 3.0 && abs(cell.y) < 2.0 && abs(cell.y) > 1.0) {
        int bar = 7 - int(floor(cell.x + 4.0));
        rgb = cell.y > 0.0 ? vec3(bar >> 1 & 1, bar >> 2, bar & 1) : vec3(floor((cell.x + 3.0) * 2.0) / 11.0);
    }
    float cross = max(line(pixel.x, 2.0 * pen), line(pixel.y, 2.0 * pen)) * step(length(cell), 0.7);
    float circle = line(length(pixel) - 4.0 * unit, 2.0 * pen);
    rgb = mix(rgb, vec3(1.0), max(max(cross, circle), step(min(to_edge.x, to_edge.y), 2.0 * pen)));

    // The top left corner is red and the others are white, which shows any flip.
    vec3 corner = pixel.x < 0.0 && pixel.y > 0.0 ? vec3(1.0, 0.15, 0.2) : vec3(1.0);
    colour = vec4(mix(rgb, corner, clamp(0.7 * unit - to_edge.x - to_edge.y, 0.0, 1.0)), 1.0);
}
