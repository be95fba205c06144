// The room that each bought part takes, wiring included, for the collision checks and pictures.

module pi_board() at_pi() between(board_z, board_z + pcb) offset(3) offset(-3) square(pi_size);

module pi_fittings() at_pi() translate([0, 0, board_z + pcb - nudge]) {
    translate([7.1, 24, 0]) cube([50.8, 5, 21]);  // header, jumpers and their bend
    translate([20, 8, 0]) cube([15, 15, 1.5]);
    translate([-2.5, pi_card_y - 6, 0]) cube([16, 12, 1.5]);
    translate([pi_usb_x - 4, -1.5, 0]) cube([8, 6, 2.8]);
}

module pi() {
    pi_board();
    pi_fittings();
}

module bare_boards() in_gap(pi_gap) at(board_centres)
    between(board_z, board_z + pcb) square(board_size, center = true);

module boards() {
    bare_boards();
    in_gap(pi_gap) at(board_centres) {
        between(board_z + 1, roof_z - 1) square(board_size - [2, 2], center = true);
        between(board_z - 2.5, board_z + 1) square(board_size - [15, 3], center = true);
    }
}

module sockets() at_sockets() translate([0, 0, board_z]) {
    translate([-socket_size.x, -socket_size.y / 2]) cube([socket_size.x, socket_size.y, pcb]);
    translate([-6.4, -4.5, pcb - nudge]) cube([7.4, 9, 3.2]);
}

module admin_plug() in_gap(pi_gap) translate([plug_at.x, plug_at.y, board_z + pcb + 1.5])
    cube(plug_size, center = true);

module plugs() {
    admin_plug();
    at_sockets() translate([1.2, -12.35 / 2, board_z + pcb + 1.6 - 3.25]) cube([25, 12.35, 6.5]);
}

module seat_flange() cylinder(d = button_flange, h = 3.5, $fn = 48);
module seat_cap() rotate_extrude($fn = 48) polygon([
    [0, 1], [button * 0.41, 1], [button * 0.41, 6], [button * 0.37, 7], [button * 0.2, 7.7], [0, 8],
]);
module seat_body() {
    between(-27, 1) circle(d = button, $fn = 48);
    between(-button_depth, -26) circle(d = button_lugs, $fn = 16);
}
module seat_nut() between(deck_z - pad_z - 7, deck_z - pad_z) circle(d = button_nut, $fn = 24);

module seat_buttons() at_seats(pad_z) {
    seat_flange();
    seat_cap();
    seat_body();
    seat_nut();
}

module colour_bezel() {
    cylinder(d = colour_hole + 2.5, h = 3, $fn = 36);
    between(-colour_depth + 8, 1) circle(d = colour_hole, $fn = 36);
    between(-colour_depth, -10) square([9, 5], center = true);
    between(-crown_plate - 3, -crown_plate) circle(d = colour_nut, $fn = 12);
}
module colour_cap() between(1, 6) circle(d = colour_hole - 2, $fn = 36);

module menu_button() translate(menu_at) translate([0, 0, crown_z - menu_well]) {
    between(-3, 9) circle(d = menu_hole - 0.4, $fn = 20);
    between(0, 2) circle(d = 11.6, $fn = 6);
    between(-16, -2) circle(d = 9.6, $fn = 16);
}

module centre_buttons() {
    at(colours_at) translate([0, 0, crown_z]) {
        colour_bezel();
        colour_cap();
    }
    menu_button();
}

module display() translate(display_at)
    between(crown_z - crown_plate - display_size.z, crown_z - crown_plate)
        square([display_size.x, display_size.y], center = true);

module pane() translate(display_at) between(crown_z, crown_z + 1) square([68, 40], center = true);

module strip() rotate_extrude() translate([strip_r + 0.05, plateau_z + 0.5]) square(strip_size);

module piezo() in_gap(piezo_gap) upright(piezo_x - piezo_size.y, piezo_x)
    translate([0, piezo_z]) circle(d = piezo_size.x, $fn = 32);
