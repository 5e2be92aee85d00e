// Colour.

// Turns a colour about the grey axis. A whole turn is 1.
vec3 turn_hue(vec3 rgb, float turns) {
    const vec3 GREY = vec3(0.57735027);
    float angle = 6.2831853 * turns;
    return mix(GREY * dot(GREY, rgb), rgb, cos(angle)) + cross(GREY, rgb) * sin(angle);
}

// Black, through `shade` and `light`, to nearly white.
vec3 ramp(float grey, vec3 shade, vec3 light) {
    vec3 rgb = shade * smoothstep(0.1, 0.55, grey);
    rgb = mix(rgb, light, smoothstep(0.5, 0.9, grey));
    return mix(rgb, vec3(1.0), 0.7 * smoothstep(0.85, 1.15, grey));
}
