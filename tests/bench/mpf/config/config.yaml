#config_version=6
mpf:
  report_crashes: never
hardware:
  platform: virtual
playfields:
  playfield: {tags: default, default_source_device: None}
switches:
  s1: {number: 1}
  s2: {number: 2}
  s3: {number: 3}
  s4: {number: 4}
  s5: {number: 5}
  s6: {number: 6}
  s7: {number: 7}
  s8: {number: 8}
lights:
  l1: {number: 1, subtype: matrix}
  l2: {number: 2, subtype: matrix}
  l3: {number: 3, subtype: matrix}
  l4: {number: 4, subtype: matrix}
  l5: {number: 5, subtype: matrix}
  l6: {number: 6, subtype: matrix}
  l7: {number: 7, subtype: matrix}
  l8: {number: 8, subtype: matrix}
light_player:
  s1_active: {l1: white}
  s1_inactive: {l1: black}
  s2_active: {l2: white}
  s2_inactive: {l2: black}
  s3_active: {l3: white}
  s3_inactive: {l3: black}
  s4_active: {l4: white}
  s4_inactive: {l4: black}
  s5_active: {l5: white}
  s5_inactive: {l5: black}
  s6_active: {l6: white}
  s6_inactive: {l6: black}
  s7_active: {l7: white}
  s7_inactive: {l7: black}
  s8_active: {l8: white}
  s8_inactive: {l8: black}
