title: nginx
installer: apt
packages: [nginx]

measure:
  - kind: gateway
    file: nginx-default.conf
    label: {en: as it comes, pt-BR: como vem}
    command: nginx -e stderr -p . -c nginx-default.conf
  - kind: gateway
    file: nginx-advised.conf
    label: {en: as advised, pt-BR: como recomendado}
    command: nginx -e stderr -p . -c nginx-advised.conf
