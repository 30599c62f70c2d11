- name: Dodge
  nodes: [{kind: effect, condition: dodging, duration: user start, on_user: true}]
