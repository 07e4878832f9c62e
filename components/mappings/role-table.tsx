"use client";

import type { ReactNode } from "react";
import type { Role } from "@/lib/results/mapping";
import { confirmed, type Roles, rolesGiven } from "@/lib/results/roles";
import { roleLabel } from "@/lib/text/role-label";
import { RoleSelect } from "../file-preview/role-select";
import { RowButton } from "../folder-report/tree-row";
import { type Column, Table } from "../ui/table";

interface RoleTableProps {
  roles: Roles;
  /** Left out where the mapping may only be looked at. */
  onRoles?(roles: Roles): void;
}

export function RoleTable({ roles, onRoles }: RoleTableProps): ReactNode {
  const columns: Column<[string, Role]>[] = [
    { key: "Field", className: "wrap-anywhere min-w-40 lg:w-[30%]", cell: ([path]) => <code>{path}</code> },
    {
      key: "Role",
      folds: true,
      className: "lg:w-[28rem]",
      cell: ([path, role]) =>
        onRoles ? (
          <RoleSelect
            path={path}
            role={role}
            onChange={(chosen) => onRoles(rolesGiven(roles, path, confirmed(chosen)))}
          />
        ) : (
          roleLabel(role)
        ),
    },
    {
      key: "Status",
      folds: true,
      cell: ([path, role]) => (
        <span className="flex flex-wrap items-center gap-2">
          {role.provisional ? (
            <span className="text-[13px] text-muted">inferred anew in each file</span>
          ) : (
            <span className="tag result">confirmed</span>
          )}
          {onRoles && (
            <RowButton
              label={role.provisional ? "Confirm" : "Take back"}
              path={path}
              onClick={() =>
                onRoles(rolesGiven(roles, path, role.provisional ? confirmed(role) : { ...role, provisional: true }))
              }
            />
          )}
        </span>
      ),
    },
  ];
  return <Table label="Fields" rows={Object.entries(roles)} columns={columns} />;
}
